package wire

import (
	"slices"
	"strings"

	"github.com/tailscale/hujson"
)

// A hookSet is tenet's hooks in the layout that Claude Code, Codex and Gemini
// share: hooks.EVENT is a list of groups, each a matcher and its commands.
type hookSet struct {
	host   string
	events []hookEvent
}

type hookEvent struct{ name, matcher string }

type hookGroup struct {
	Matcher string        `json:"matcher,omitempty"`
	Hooks   []hookCommand `json:"hooks"`
}

type hookCommand struct {
	Type    string `json:"type"`
	Command string `json:"command"`
}

func (h hookSet) piece(file string) piece {
	snippet, _ := h.put(nil) // with no file there is nothing to misread
	return piece{file: file, what: "the hooks", put: h.put, cut: h.cut, snippet: string(snippet)}
}

func (h hookSet) call() string { return "tenet hook " + h.host }

// command never fails, since a tool may take a failing hook as an order to
// block, and a teammate may not have tenet.
func (h hookSet) command() string { return h.call() + " 2>/dev/null || exit 0" }

// put adds a group for each event that does not call tenet yet. A call in the
// user's own words, such as one with a full path, counts and is left alone.
func (h hookSet) put(data []byte) ([]byte, error) {
	f, err := openJSON(data)
	if err != nil {
		return nil, err
	}
	for _, event := range h.events {
		ofEvent := func(c installedHook) bool { return c.event == event.name }
		err := h.removeAll(f, func(c installedHook) bool { return ofEvent(c) && c.alone && c.matcher != event.matcher })
		if err == nil && !slices.ContainsFunc(h.installed(f), ofEvent) {
			err = f.push([]string{"hooks", event.name}, hookGroup{event.matcher, []hookCommand{{"command", h.command()}}})
		}
		if err != nil {
			return nil, err
		}
	}
	return f.content(), nil
}

func (h hookSet) cut(data []byte) ([]byte, error) {
	f, err := openJSON(data)
	if err == nil {
		err = h.removeAll(f, func(installedHook) bool { return true })
	}
	if err != nil {
		return nil, err
	}
	return f.content(), nil
}

// removeAll removes the chosen hooks that are in tenet's own words. It goes from
// the last to the first, which keeps the paths of the others true.
func (h hookSet) removeAll(f *jsonFile, chosen func(installedHook) bool) error {
	for _, c := range slices.Backward(h.installed(f)) {
		if c.command == h.command() && chosen(c) {
			if err := f.remove(c.path); err != nil {
				return err
			}
		}
	}
	return nil
}

// An installedHook is a command in a file that calls tenet.
type installedHook struct {
	event, matcher, command string
	// alone says that its group holds no other. path then leads to the group.
	alone bool
	path  jsonPath
}

func (h hookSet) installed(f *jsonFile) []installedHook {
	top, events := member(&f.root, "hooks")
	if events == nil {
		return nil
	}
	var found []installedHook
	for e, event := range itemsOf(events) {
		for g, group := range itemsOf(event.value) {
			found = append(found, h.inGroup(event.key, group.value, jsonPath{top, e, g})...)
		}
	}
	return found
}

func (h hookSet) inGroup(event string, group *hujson.Value, path jsonPath) []installedHook {
	_, matcher := member(group, "matcher")
	at, list := member(group, "hooks")
	if list == nil {
		return nil
	}
	var found []installedHook
	hooks := itemsOf(list)
	for i, hook := range hooks {
		_, command := member(hook.value, "command")
		c := installedHook{event, stringOf(matcher), stringOf(command), len(hooks) == 1, path}
		if !c.alone {
			c.path = path.child(at).child(i)
		}
		if strings.Contains(c.command, h.call()) {
			found = append(found, c)
		}
	}
	return found
}
