package rank

import (
	"bytes"
	"cmp"
	"slices"
	"strings"
	"sync"

	"github.com/tenet/tenet/internal/index"
	"github.com/tenet/tenet/internal/syntax"
	"github.com/tenet/tenet/internal/tree"
)

const maxSymbols = 3

// A reading is what a close look at one file found.
type reading struct {
	functions, titleFunction, symbol float64
	symbols                          []Symbol
	// words are the places of the task's words that the text has.
	words []int
	runs  []uint64
}

// readClosely reads the files, and scores the first CloseRead of them.
func (r *ranking) readClosely(files []int) map[int]reading {
	places := map[index.Term]int{}
	for i, w := range r.q.words {
		places[w.term] = i
	}
	readers := sync.Pool{New: func() any { return r.q.searcher() }}
	readings := tree.Map(files, func(file int) reading {
		reader := readers.Get().(*index.Reader)
		defer readers.Put(reader)
		return r.read(&r.x.Files[file], reader, places)
	})
	read, sharing := map[int]reading{}, map[uint64]int{}
	for i, file := range files {
		read[file] = readings[i]
	}
	files = files[:min(len(files), CloseRead)]
	for _, file := range files {
		for _, run := range read[file].runs {
			if r.x.Files[file].Role == tree.Source {
				sharing[run]++
			}
		}
	}
	for _, file := range files {
		quotes := 0.0
		for _, run := range read[file].runs {
			quotes += 1 / float64(max(1, sharing[run]*sharing[run]))
		}
		r.scores[quoted][file] = float32(saturate(quotes, 4))
		r.scores[functions][file], r.scores[symbol][file] = float32(read[file].functions), float32(read[file].symbol)
		r.scores[titleFunction][file] = float32(read[file].titleFunction)
	}
	for _, s := range []signal{functions, titleFunction, symbol} {
		r.normalise(s)
	}
	return read
}

func (r *ranking) read(f *index.File, reader *index.Reader, places map[index.Term]int) (out reading) {
	data := r.x.Read(f)
	for run := range runsOf(data) {
		if r.q.runs[run] && !slices.Contains(out.runs, run) {
			out.runs = append(out.runs, run)
		}
	}
	// match scores a text of mean length against the task; with no mean, a name.
	match := func(text []byte, mean float64) (score float64) {
		length, asked, inTitle := float64(reader.Text(text)), 0.0, 0.0
		for _, c := range reader.Take() {
			i, ok := places[c.Term]
			if !ok {
				continue
			}
			if !slices.Contains(out.words, i) {
				out.words = append(out.words, i)
			}
			w := r.q.words[i]
			strength := w.idf
			if mean > 0 {
				strength *= saturate(float64(c.Text), 1.2*(0.4+0.6*length/mean))
			}
			if asked, score = asked+float64(c.Text), score+w.weight*strength; w.title && mean > 0 {
				inTitle += strength
			}
		}
		out.titleFunction = max(out.titleFunction, inTitle)
		if mean == 0 && length > 0 {
			score *= asked / length
		}
		return score
	}
	type scored struct {
		syntax.Symbol
		score float64
	}
	var best []scored
	lines := lineStarts(data)
	var symbols []syntax.Symbol
	if !f.Deferred {
		symbols = r.x.Outline(f).Symbols
	}
	for i, s := range symbols {
		if s.Kind == syntax.Field || s.Line < 1 || s.EndLine >= len(lines) {
			continue
		}
		end := s.EndLine
		if i+1 < len(symbols) && s.Kind == syntax.Type && symbols[i+1].Kind == syntax.Method {
			end = max(s.Line, min(end, symbols[i+1].Line-1)) // a method speaks for itself
		}
		body, name := match(data[lines[s.Line-1]:lines[end]], 150), match([]byte(s.Name), 0)
		out.symbol = max(out.symbol, name)
		if body > 0 {
			best = append(best, scored{s, body + name/2})
		}
	}
	if len(best) == 0 {
		out.functions = match(data, 150)
	}
	slices.SortStableFunc(best, func(a, b scored) int { return cmp.Compare(b.score, a.score) })
	for _, s := range best[:min(len(best), maxSymbols)] {
		if out.functions += s.score; s.score > best[0].score*0.6 {
			out.symbols = append(out.symbols, Symbol{s.Name, s.Kind.String(), s.Line, s.Signature})
		}
	}
	return out
}

// lineStarts returns the offset of each line, and then of the end.
func lineStarts(data []byte) []int {
	starts := []int{0}
	for line := range bytes.Lines(data) {
		starts = append(starts, starts[len(starts)-1]+len(line))
	}
	return starts
}

// reasons says in words which signals put a file where it is.
func (r *ranking) reasons(file int, read reading) []string {
	slices.SortFunc(read.words, func(a, b int) int {
		x, y := r.q.words[a], r.q.words[b]
		return cmp.Or(cmp.Compare(y.weight*y.idf, x.weight*x.idf), cmp.Compare(a, b))
	})
	var words []string
	for _, i := range read.words[:min(len(read.words), 4)] {
		words = append(words, r.q.spelling(i))
	}
	reasons := []string{}
	add := func(s signal, least float32, text string) {
		if r.scores[s][file] >= least && len(reasons) < 3 {
			reasons = append(reasons, text)
		}
	}
	add(named, 0.25, "the task names it")
	add(frame, 0.25, "in the stack trace")
	add(declares, 0.25, "declares "+r.evidence[declares][file])
	add(quoted, 0.5, "the task quotes it")
	if r.scores[nameWords][file] >= 0.5 {
		add(nameWords, 0, "its name matches")
	} else {
		add(folderWords, 0.5, "its folder matches")
	}
	if len(words) > 0 {
		add(content, 0, "mentions "+strings.Join(slices.Compact(words), ", "))
	}
	if commit := r.evidence[votes][file]; commit != "" {
		add(votes, min(0.5, float32(len(reasons))), "changed by the similar commit "+commit[:8])
	}
	if len(reasons) == 0 {
		reasons = append(reasons, "has words of the task")
	}
	return reasons
}
