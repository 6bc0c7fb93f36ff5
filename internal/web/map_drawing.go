package web

import (
	"cmp"
	"fmt"
	"math"
	"strings"
	"unicode/utf8"

	"github.com/tenet/tenet/internal/finding"
	"github.com/tenet/tenet/internal/screen"
	"github.com/tenet/tenet/internal/survey"
	"github.com/tenet/tenet/internal/tree"
	"github.com/tenet/tenet/internal/verify"
)

// A mapTile is a tile as SVG needs it.
type mapTile struct {
	mapPlace
	survey.Box
	Class, Tip string
	Current    bool
	// Share is the width of the bar for the files that have a rule.
	Share float64
	Label mapText
	Marks mapText
}

// A mapText is a line in a tile. One that is Fine is too small to show before a zoom.
type mapText struct {
	Text       string
	X, Y, Size float64
	Fine       bool
}

// A mapLink is a curve between two tiles.
type mapLink struct {
	Kind      survey.LinkKind
	Path, Tip string
	Width     float64
}

func tenth(v float64) float64 { return math.Round(v*10) / 10 }

func (m *mapPage) draw(users, reached []string) {
	picked, counts := m.picture.TileOf(m.Picked), m.Reached(m.picture, reached)
	for _, t := range m.picture.Tiles {
		tile := mapTile{mapPlace: m.step(t.Region), Box: survey.Box{X: tenth(t.X), Y: tenth(t.Y), W: tenth(t.W), H: tenth(t.H)}}
		tile.Class, tile.Tip, tile.Current = tileClass(t), t.Title()+": "+tile.State(), picked != nil && picked.Region == t.Region
		switch n := counts[t.Region]; {
		case tile.Current:
		case n > 0:
			tile.Class += " reached"
			tile.Tip += "; in the blast radius: " + finding.Plural(n, "file")
		case m.Picked != nil && !m.Picked.Holds(t.Region) && !t.Open:
			tile.Class += " apart"
		}
		if !t.Open && t.Ruled < t.Files && t.H > 12 {
			tile.Share = tenth(t.W * float64(t.Ruled) / float64(t.Files))
		}
		tile.write(t.Open)
		m.Tiles = append(m.Tiles, tile)
	}
	for _, l := range m.Atlas.Links(m.picture, m.Picked, users) {
		link := mapLink{Kind: l.Kind, Path: curve(l), Width: 1.8, Tip: fmt.Sprintf("The %s “%s” joins %s and %s", l.Kind, l.Name, l.From.Title(), l.To.Title())}
		if l.Kind == survey.ImportLink {
			link.Width = tenth(min(1.3+math.Log2(float64(l.Count))/6, 2.5))
			link.Tip = fmt.Sprintf("%s depends on %s: %s", l.From.Title(), l.To.Title(), finding.Plural(l.Count, "import"))
		}
		m.Links = append(m.Links, link)
	}
}

func tileClass(t survey.Tile) string {
	switch {
	case t.Open:
		return "open " + string(t.Kind)
	case t.Pinned:
		return "pinned is-" + string(t.Freshness)
	case t.Freshness != "":
		return "ruled is-" + string(t.Freshness)
	case t.Exposed > 0 && t.Kind == survey.FileRegion:
		return "exposed"
	case t.Exposed > 0:
		return "exposed some"
	case t.Role != "" && t.Role != tree.Source:
		return "aside"
	}
	return "bare"
}

// State says in words what a tile's colour says.
func (p mapPlace) State() string {
	switch {
	case p.Files > 1 || p.Kind == survey.ModuleRegion:
		words := []string{finding.Plural(p.Files, "file"), finding.Thousands(p.Ruled) + " with a rule"}
		for i, n := range []int{p.Broken, p.Stale, p.Unverified, p.Exposed} {
			if n > 0 {
				words = append(words, finding.Thousands(n)+[]string{" broken", " stale", " unverified", " busy with no rule"}[i])
			}
		}
		return strings.Join(words, ", ")
	case p.Exposed > 0:
		return "busy with no rule, " + finding.Plural(p.Changes, "recent commit")
	case p.Freshness != "" && !p.Pinned:
		return string(p.Freshness) + ", by a note around it"
	}
	return cmp.Or(string(p.Freshness), "no rule")
}

// Shapes says in shapes what a tile's colour says; for several files, with counts.
func (p mapPlace) Shapes() string {
	shapes := map[verify.Freshness]string{verify.Fresh: "✓", verify.Unverified: "○", verify.Stale: "▲", verify.Broken: "✕", "": "◆"}
	if p.Files <= 1 {
		if p.Freshness == "" && p.Exposed == 0 {
			return ""
		}
		return shapes[p.Freshness]
	}
	var marks []string
	for i, n := range []int{p.Broken, p.Stale, p.Exposed, p.Unverified, p.Ruled - p.Broken - p.Stale - p.Unverified} {
		if n > 0 {
			marks = append(marks, fmt.Sprint(shapes[[]verify.Freshness{verify.Broken, verify.Stale, "", verify.Unverified, verify.Fresh}[i]], n))
		}
	}
	return strings.Join(marks, " ")
}

// write fits the name and shapes into a tile: cut short if most of the name is left, and else in fine print.
func (t *mapTile) write(open bool) {
	const size, smallest, letter, margin = 11.5, 9, 0.53, 4
	name, marks := screen.Mask(t.Name), t.Shapes() // masked first: a part of a credential would not be known for one
	length, room := float64(utf8.RuneCountInString(name)), t.W-1.5*margin
	label := mapText{Text: name, X: t.X + margin, Size: size}
	if open {
		label.X, room = label.X+2, room*0.92
	} else {
		label.Size = min(size, max(room/letter/length, smallest))
	}
	if fits := int(room/letter/label.Size + 0.01); t.H < label.Size+4 || fits < min(int(length), 5) {
		label.X, label.Size, label.Fine = t.X+1, min((t.W-2)/letter/length, t.H/3, 5), true
	} else if fits < int(length) {
		label.Text = strings.TrimSuffix(string([]rune(name)[:fits-1]), ".") + "…"
	}
	label.X, label.Y, label.Size = tenth(label.X), tenth(t.Y+label.Size*1.2), tenth(label.Size)
	if label.Size >= 1 {
		t.Label = label
	}
	if open || marks == "" {
		return
	}
	// Shapes come before the name: they stand in for the colour.
	for strings.Contains(marks, " ") && float64(utf8.RuneCountInString(marks))*0.7*smallest > room {
		marks = marks[:strings.LastIndex(marks, " ")]
	}
	mark := min(10.5, t.H*0.7, t.W/float64(utf8.RuneCountInString(marks))/1.1)
	t.Marks = mapText{Text: marks, X: tenth(t.X + t.W - min(margin, t.W/10)), Y: tenth(t.Y + t.H - min(margin+2, t.H/5)), Size: tenth(mark)}
	if !label.Fine && t.H < 27 {
		t.Label.Fine, t.Label.Size, t.Label.Y = true, 5, tenth(t.Y+6)
	}
}

// curve bows to one side, so that links which run both ways, or are of two kinds, stay apart.
func curve(l survey.Link) string {
	x1, y1, x2, y2 := l.From.X+l.From.W/2, l.From.Y+l.From.H/2, l.To.X+l.To.W/2, l.To.Y+l.To.H/2
	if l.From.Open { // the middle of an open tile would pass for the tile that lies there
		y1 = l.From.Y + survey.TileBand/2
	}
	if l.To.Open {
		y2 = l.To.Y + survey.TileBand/2
	}
	bow := map[survey.LinkKind]float64{survey.ImportLink: 0.14, survey.ConceptLink: -0.22, survey.DecisionLink: 0.3}[l.Kind]
	x, y := (x1+x2)/2+(y2-y1)*bow, (y1+y2)/2-(x2-x1)*bow
	return fmt.Sprintf("M%.0f %.0fQ%.0f %.0f %.0f %.0f", x1, y1, min(max(x, 0), survey.PictureWidth), min(max(y, 0), survey.PictureHeight), x2, y2)
}

// ViewBox returns the SVG attribute for the whole picture.
func (*mapPage) ViewBox() string {
	return fmt.Sprintf("0 0 %d %d", survey.PictureWidth, survey.PictureHeight)
}
