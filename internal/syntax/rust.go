package syntax

import (
	"slices"
	"strings"

	rust "github.com/tree-sitter/tree-sitter-rust/bindings/go"
)

var rustGrammar = &grammar{
	load:        rust.Language,
	comments:    "line_comment block_comment",
	parentheses: "parenthesized_expression",
	numbers:     "integer_literal float_literal",
	strings:     "string_literal raw_string_literal char_literal",
	declare:     declareRust,
	rewrite:     rewriteRust,
	unordered:   rustImportKeys,
}

func declareRust(o *outliner, n *node, in scope) scope {
	var kind Kind
	switch n.kind {
	case "function_item", "function_signature_item", "macro_definition":
		kind = Function
	case "struct_item", "enum_item", "union_item", "trait_item", "type_item", "associated_type", "mod_item":
		kind = Type
	case "const_item", "enum_variant":
		kind = Constant
	case "static_item":
		kind = Variable
	case "field_declaration":
		kind = Field
	case "impl_item":
		return in.within(rustTypeName(n.get("type")), true)
	case "extern_crate_declaration":
		o.addImport(n, n.get("name").String())
		return in
	case "use_declaration":
		addRustUse(o, n)
		return in
	default:
		return in
	}
	d := declaration{kind: kind, name: n.get("name"), nodes: withLeading(n, "attribute_item"), value: n.get("value")}
	container := n.parent.up()
	d.exported = n.child("visibility_modifier") != nil || container.is("trait_item", "enum_item") || container.get("trait") != nil
	if kind == Function && slices.ContainsFunc(d.nodes, isRustTestAttribute) {
		d.kind = Test
	}
	if n.kind == "mod_item" && n.get("body") == nil {
		o.addImport(n, "self::"+d.name.String())
	}
	inner := o.add(n, in, d)
	if n.kind == "mod_item" {
		inner.member, inner.hidden = false, in.hidden
	}
	return inner
}

func isRustTestAttribute(n *node) bool {
	return n.is("attribute_item") && marksTest(n.firstPart().firstPart())
}

// rustTypeName returns the T of &'a path::T<U>.
func rustTypeName(n *node) string {
	for {
		switch {
		case n.is("generic_type", "reference_type", "pointer_type"):
			n = n.get("type")
		case n.is("scoped_type_identifier"):
			n = n.get("name")
		case n.is("dynamic_type"):
			n = n.get("trait")
		default:
			return n.compact()
		}
	}
}

// addRustUse adds one import for each path in the tree of a use declaration.
func addRustUse(o *outliner, n *node) {
	for _, leaf := range rustUseLeaves("", n.get("argument")) {
		path, _, _ := strings.Cut(leaf, " as ")
		o.addImport(n, path)
	}
}

func rustUseLeaves(prefix string, n *node) []string {
	switch {
	case n.is("scoped_use_list"):
		return rustUseLeaves(prefix+n.get("path").compact()+"::", n.get("list"))
	case n.is("use_list"):
		var leaves []string
		for _, part := range n.parts() {
			leaves = append(leaves, rustUseLeaves(prefix, part)...)
		}
		return leaves
	case n.is("use_as_clause"):
		return []string{rustUseLeaves(prefix, n.get("path"))[0] + " as " + n.get("alias").String()}
	}
	return []string{strings.TrimPrefix(strings.TrimSuffix(prefix+n.compact(), "::self"), "::")}
}

// rustImportKeys covers all that rustfmt sorts, each with its attributes.
func rustImportKeys(n *node) []string {
	item := n
	for item.is("attribute_item") {
		item = item.after()
	}
	if !item.is("use_declaration", "extern_crate_declaration", "mod_item") || item.get("body") != nil {
		return nil
	}
	keys := []string{}
	if item != n {
		return keys
	}
	var prefix strings.Builder
	for _, part := range withLeading(n, "attribute_item") {
		if part == n && n.kind == "use_declaration" {
			part = n.child("visibility_modifier")
		}
		prefix.WriteString(strings.ReplaceAll(part.compact(), ",)", ")"))
	}
	for _, leaf := range rustUseLeaves("", n.get("argument")) {
		keys = append(keys, prefix.String()+" "+leaf)
	}
	return keys
}

func rewriteRust(w *writer, n *node) bool {
	switch n.kind {
	case "":
		return rewriteRustPunctuation(w, n)
	case "empty_statement":
	case "string_literal":
		w.token(joinContinuedLines(n.text))
	case "block":
		// rustfmt adds and removes the braces around a lone expression here.
		outer := n.parent
		for outer.is("block", "expression_statement") && outer.only() != nil {
			outer = outer.parent
		}
		if !outer.is("closure_expression", "match_arm") || n.only() == nil {
			return false
		}
		w.without(n, "{", "}")
	case "or_pattern":
		w.chain(n, "|", n.kind)
	case "field_initializer":
		if !n.get("value").spells(n.get("field").String()) {
			return false
		}
		w.node(n.get("value"))
	case "attribute_item":
		return rewriteRustDerive(w, n.firstPart())
	case "extern_modifier":
		if n.firstPart() != nil && !n.firstPart().spells(`"C"`) {
			return false
		}
		w.token("extern")
	case "where_clause", "type_parameters":
		return n.firstPart() == nil
	case "token_tree", "token_tree_pattern", "token_repetition", "token_repetition_pattern":
		writeRustMacro(w, n)
	default:
		return false
	}
	return true
}

func rewriteRustPunctuation(w *writer, n *node) bool {
	switch {
	case n.text == ";":
		// Elsewhere a semicolon discards a value.
		return n.parent.is("macro_definition") || n.parent.is("expression_statement") &&
			n.before().is("return_expression", "break_expression", "continue_expression", "while_expression", "for_expression", "loop_expression")
	case n.text != ",":
		return false
	case n.parent.is("tuple_expression", "tuple_type", "tuple_pattern") && n.parent.only() != nil:
		w.token(",")
		return true
	}
	return n.parent.is("match_arm")
}

// rewriteRustDerive writes each trait alone, since rustfmt merges derive attributes.
func rewriteRustDerive(w *writer, attribute *node) bool {
	if !attribute.firstPart().spells("derive") {
		return false
	}
	for name := range strings.FieldsFuncSeq(attribute.get("arguments").compact(), func(r rune) bool { return strings.ContainsRune("(),", r) }) {
		w.token("derive " + name)
	}
	return true
}

// joinContinuedLines removes a backslash at the end of a line and the white space after it.
func joinContinuedLines(text string) string {
	var out strings.Builder
	for {
		before, after, found := strings.Cut(text, `\`)
		out.WriteString(before)
		switch {
		case !found || after == "":
			return out.String()
		case after[0] == '\n':
			text = strings.TrimLeft(after, " \t\n")
		default:
			out.WriteString(`\` + after[:1])
			text = after[1:]
		}
	}
}

// writeRustMacro writes a macro's input. The grammar leaves it as bare tokens,
// but rustfmt formats it as code where it can, so it is read as code here too.
func writeRustMacro(w *writer, n *node) {
	if n.parent.is("macro_invocation", "macro_rule") && n.kind == "token_tree" && len(n.text) >= 2 && w.macroDepth < maxMacroDepth {
		input := n.text[1 : len(n.text)-1]
		for _, wrapper := range [...][2]string{{"[", "]"}, {"{", "}"}} {
			root, failures := w.grammar.tree([]byte("const _: _ = " + wrapper[0] + input + "\n" + wrapper[1] + ";"))
			if code := root.only().get("value"); len(failures) == 0 && code != nil {
				w.macroDepth++
				w.without(code, wrapper[0], wrapper[1])
				w.macroDepth--
				return
			}
		}
	}
	w.group(func() {
		at := n.start
		for c := n.first; c != nil; c = c.next {
			writeRustPunctuation(w, n.text[at-n.start:c.start-n.start])
			at = c.end
			if c.kind != "" || strings.ContainsFunc(c.text, isWordRune) {
				w.node(c)
			} else if !isTrailingComma(c) {
				writeRustPunctuation(w, c.text)
			}
		}
		writeRustPunctuation(w, n.text[at-n.start:])
	})
}

// writeRustPunctuation splits runs of punctuation, whose grouping depends on spaces.
func writeRustPunctuation(w *writer, text string) {
	for _, r := range squeeze(text) {
		w.token(string(r))
	}
}

// Each level of macro is parsed once more, so the depth is bounded.
const maxMacroDepth = 8
