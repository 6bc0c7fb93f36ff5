package route

import (
	"strings"

	"github.com/tenet/tenet/internal/syntax"
)

// A ref names a router or a view: in the same file, or in the module From,
// which is a path without its extension or the end of one.
type ref struct {
	From string `json:",omitempty"`
	Name string `json:",omitempty"`
	Type string `json:",omitempty"` // the likely receiver, which tells methods of one name apart
}

// A declared route has its path below that of the router that owns it.
type declared struct {
	Route
	Owner string `json:",omitempty"`
	View  *ref   `json:",omitempty"` // a class whose actions, if found, replace this route
}

// A mount hangs one router below another.
type mount struct {
	Parent, Child ref
	Prefix        string `json:",omitempty"`
	Replaces      bool   `json:",omitempty"` // the prefix stands instead of the child's own
}

// An action is a method and a path below those of a view or a resource.
type action struct{ Method, Path, Name string }

// facts are what one file says by itself.
type facts struct {
	Routes    []declared          `json:",omitempty"`
	Mounts    []mount             `json:",omitempty"`
	Calls     []Call              `json:",omitempty"`
	Prefixes  map[string]string   `json:",omitempty"` // each router's own
	Views     map[string][]action `json:",omitempty"`
	Global    map[string]string   `json:",omitempty"` // by framework, for the files in and below this one's folder
	Unmounted string              `json:",omitempty"` // the prefix that holds unless something mounts the file
}

// A source is a file being read.
type source struct {
	facts
	path      string
	lang      syntax.Language
	text      string
	code      expr
	framework string
	values    map[string]expr // of the names that are assigned once; else nil
}

func (s *source) mentions(words ...string) bool {
	for _, w := range words {
		if strings.Contains(s.text, w) {
			return true
		}
	}
	return false
}

func (s *source) add(owner, method, path string, line int, handler string) {
	s.Routes = append(s.Routes, declared{Owner: owner, Route: Route{
		Method: method, Path: path, Line: line, Handler: handler, Framework: s.framework,
	}})
}

func (s *source) mount(parent, prefix string, child ref) {
	s.Mounts = append(s.Mounts, mount{Parent: ref{Name: parent}, Child: child, Prefix: prefix})
}

// valueOf returns the one expression that the file assigns to a name.
func (s *source) valueOf(name string) expr {
	if s.values == nil {
		s.values = map[string]expr{}
		for i, t := range s.code {
			if !t.is("=", "+=") {
				continue
			}
			name := s.code.assignee(i + 1)
			if t.is("+=") {
				name = s.code.at(i - 1).text
			}
			name = withoutSelf(name)
			if _, again := s.values[name]; again || t.is("+=") {
				s.values[name] = nil
			} else {
				s.values[name] = s.code.statement(i + 1)
			}
		}
	}
	if class, constant, ok := strings.Cut(name, "."); ok && constant == strings.ToUpper(constant) && s.mentions("class "+class) {
		name = constant
	}
	return s.values[withoutSelf(name)]
}

func withoutSelf(name string) string {
	return strings.TrimPrefix(strings.TrimPrefix(name, "this."), "self.")
}

// str returns the string that e makes, with a hole for each unknown part.
func (s *source) str(e expr) string { return s.evaluate(e, 0) }

// literal returns the string that e makes, if all of it is known.
func (s *source) literal(e expr) (string, bool) {
	text := s.str(e)
	return text, len(e) > 0 && !strings.Contains(text, hole)
}

func (s *source) evaluate(e expr, depth int) string {
	const deepest, longest = 4, 2000
	if depth > deepest || len(e.split("?", "if", "||", "??")) > 1 {
		return hole
	}
	text := ""
	for _, part := range e.split("+") {
		if part.at(0).is("&", "@") {
			part = part[1:]
		}
		steps, _ := part.chain()
		switch {
		case len(text) > longest:
			return hole
		case part.at(0).kind == quoted && len(part) == 1:
			text += s.interpolate(part[0].text, depth)
		case part.at(0).kind == quoted && (part.at(1).is("%") || part.at(2).is("format", "formatted")):
			text += withoutVerbs(part[0].text)
		case part.isName() && len(s.valueOf(part.name())) > 0 && !isLocal(part.name(), text):
			text += s.evaluate(s.valueOf(part.name()), depth+1)
		case len(steps) > 0 && steps[len(steps)-1].is("Sprintf", "sprintf", "format", "Format"):
			text += withoutVerbs(s.evaluate(steps[len(steps)-1].arg(0), depth+1))
		case dotted(steps) == "URI.create" || dotted(steps) == "URI":
			text += s.evaluate(steps[len(steps)-1].arg(0), depth+1)
		default:
			text += hole
		}
	}
	return text
}

// isLocal reports whether a name that follows the text before is likely to be
// a parameter, whatever the file assigns to its namesake elsewhere.
func isLocal(name, before string) bool {
	return strings.HasSuffix(before, "/") && name != strings.ToUpper(name)
}

func (s *source) interpolate(rest string, depth int) string {
	text := ""
	for {
		before, after, found := strings.Cut(rest, holeStart)
		if text += before; !found {
			return text
		}
		var name string
		name, rest, _ = strings.Cut(after, holeEnd)
		if value := s.valueOf(name); len(value) > 0 && !isLocal(name, text) {
			text += s.evaluate(value, depth+1)
		} else {
			text += hole
		}
	}
}

// withoutVerbs turns the %s and {} of a format into holes.
func withoutVerbs(format string) string {
	var out strings.Builder
	for i := 0; i < len(format); i++ {
		switch {
		case format[i] == '%' && i+1 < len(format) && strings.ContainsAny(format[i+1:i+2], "sdv"):
			out.WriteString(hole)
			i++
		case format[i] == '{' && closing(format, i) > 0:
			out.WriteString(hole)
			i = closing(format, i)
		default:
			out.WriteByte(format[i])
		}
	}
	return out.String()
}

// method returns the HTTP method that a name spells in any case, or "".
func method(name string) string {
	switch name = strings.ToUpper(name); name {
	case "GET", "POST", "PUT", "PATCH", "DELETE", "HEAD", "OPTIONS":
		return name
	case "ALL", Any:
		return Any
	}
	return ""
}

// methodsIn returns the methods that e names, as strings or as constants such
// as http.MethodGet, or else the fallback.
func methodsIn(e expr, fallback string) []string {
	var all []string
	for _, t := range e {
		if m := method(strings.TrimPrefix(t.text, "Method")); m != "" {
			all = append(all, m)
		}
	}
	if all == nil {
		return []string{fallback}
	}
	return all
}
