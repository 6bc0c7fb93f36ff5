package layout

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/tenet/tenet/internal/finding"
	"github.com/tenet/tenet/internal/tree"
)

const gitlabFile = ".gitlab-ci.yml"

// pipelines lists the CI files that may check code.
func pipelines(files []string) []string {
	var names []string
	for _, name := range tree.Below(files, ".github/workflows") {
		if depth(name) == 3 && among(path.Ext(name), ".yml .yaml") && !ships(path.Base(name)) {
			names = append(names, name)
		}
	}
	if listed(files, gitlabFile) {
		names = append(names, gitlabFile)
	}
	return names
}

// ships reports whether a workflow's or a job's name says that it is no check.
func ships(name string) bool {
	return slices.ContainsFunc(words(name), func(word string) bool {
		return among(word, "deploy deployment release publish stale label labeler triage bump nightly lock")
	})
}

// pipeline returns the commands of a GitHub workflow or a GitLab pipeline.
func (f folder) pipeline(file string) []Command {
	text := f.text(file)
	var doc yaml.Node
	if file != gitlabFile && !strings.Contains(text, "run:") || yaml.Unmarshal([]byte(text), &doc) != nil || len(doc.Content) == 0 {
		return nil
	}
	root := doc.Content[0]
	var commands []Command
	if file == gitlabFile {
		for job := range slices.Chunk(root.Content, 2) {
			if len(job) == 2 && !ships(job[0].Value+" "+field(job[1], "stage").Value) && field(job[1], "environment").Kind == 0 {
				script := field(job[1], "script")
				commands = append(commands, f.shell(file, ".", append([]*yaml.Node{script}, script.Content...))...)
			}
		}
		return commands
	}
	defaultDir := func(n *yaml.Node) string { return field(n, "defaults", "run", "working-directory").Value }
	for job := range slices.Chunk(field(root, "jobs").Content, 2) {
		if len(job) < 2 || ships(job[0].Value) || usesSecret(job[1]) || field(job[1], "environment").Kind != 0 {
			continue
		}
		for _, step := range field(job[1], "steps").Content {
			if !usesSecret(step) {
				dir := cmp.Or(field(step, "working-directory").Value, defaultDir(job[1]), defaultDir(root))
				commands = append(commands, f.shell(file, path.Clean(dir), []*yaml.Node{field(step, "run")})...)
			}
		}
	}
	return commands
}

func usesSecret(n *yaml.Node) bool {
	return slices.ContainsFunc(field(n, "env").Content, func(v *yaml.Node) bool { return strings.Contains(v.Value, "secrets.") })
}

// shell returns the lines of one shell's script that can be typed as they stand.
// One with no purpose only vouches for a command that is known already.
func (f folder) shell(file, dir string, scripts []*yaml.Node) []Command {
	var commands []Command
	for _, script := range scripts {
		number, start := script.Line, ""
		if script.Style == yaml.LiteralStyle {
			number++
		}
		for i, line := range strings.Split(script.Value, "\n") {
			line, _, _ = strings.Cut(start+line, " #")
			if before, goesOn := strings.CutSuffix(line, `\`); goesOn {
				start = before
				continue
			}
			start = ""
			for part := range strings.SplitSeq(line, "&&") {
				run := strings.Join(strings.Fields(part), " ")
				if to, ok := strings.CutPrefix(run, "cd "); ok {
					dir = path.Join(dir, to)
				} else if run != "" && !strings.ContainsAny(run, "$`|<>;&") && harmless(run) && (dir == "." || len(tree.Below(f.files, dir)) > 0) {
					purpose, fam := purposeOfLine(run)
					commands = append(commands, Command{
						Run: run, Dir: dir, Purpose: purpose, Check: !hasWord(run, "--fix --write -w --version"),
						Sources: []string{finding.Where(file, number+i)}, rank: fromCI, family: fam,
					})
				}
			}
		}
	}
	return commands
}

// field returns the value below a chain of mapping keys, or an empty node.
func field(n *yaml.Node, keys ...string) *yaml.Node {
	for _, key := range keys {
		next := &yaml.Node{}
		for i := 0; n.Kind == yaml.MappingNode && i+1 < len(n.Content); i += 2 {
			if n.Content[i].Value == key {
				next = cmp.Or(n.Content[i+1].Alias, n.Content[i+1])
			}
		}
		n = next
	}
	return n
}
