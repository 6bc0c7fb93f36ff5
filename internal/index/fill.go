package index

import (
	"cmp"
	"slices"
	"sync"

	"github.com/tenet/tenet/internal/tree"
)

// fill reads the files whose content is in no segment, and gives every file what
// its content says of it.
func (x *Index) fill(known *marks) {
	var missing []int
	for i := range x.Files {
		if _, placed := x.places[x.Files[i].key]; !placed && (x.Files[i].Skipped == "" || x.Files[i].key != key{}) {
			missing = append(missing, i)
		}
	}
	if len(missing) > 0 {
		x.add(missing, known)
	}
	for i := range x.Files {
		f := &x.Files[i]
		at, placed := x.places[f.key]
		if !placed {
			continue
		}
		d := &at.docs[at.doc]
		d.files = append(d.files, int32(i))
		f.Size, f.Words, f.Partial, f.Skipped = d.size, d.words, d.state == partial, d.state.skipped()
		if d.generated && f.Role != tree.Vendored {
			f.Role = tree.Generated
		}
	}
}

func (x *Index) add(missing []int, known *marks) {
	var (
		mu      sync.Mutex
		open    = new(builder)
		taken   = map[key]bool{}
		done    int
		written int
		readers = sync.Pool{New: func() any { return NewReader() }}
	)
	known.added = make([]string, len(x.Files))
	// claim reports whether nobody has this content yet.
	claim := func(k key) bool {
		mu.Lock()
		defer mu.Unlock()
		if done++; x.progress != nil {
			x.progress(done, len(missing))
		}
		_, placed := x.places[k]
		isNew := !placed && !taken[k]
		taken[k] = true
		return isNew
	}
	tree.Map(missing, func(i int) bool {
		f := &x.Files[i]
		mark := x.tree.Mark(f.Path) // before the read, so that a write between them is seen next time
		data, err := x.tree.Read(f.Path)
		if f.key = keyOf(f, data); err != nil {
			claim(key{})
			f.key, f.Skipped = key{}, skippedByError(err)
			return false
		}
		if known.added[i] = mark; mark != "" {
			known.changed.Store(true)
		}
		if !claim(f.key) {
			return false
		}
		reader := readers.Get().(*Reader)
		defer readers.Put(reader)
		a := analyse(reader, f, data)
		mu.Lock()
		defer mu.Unlock()
		written++
		open.add(a)
		x.flush(open, false)
		return true
	})
	if x.flush(open, true); written > 0 {
		x.shelf.Sweep()
		x.compact()
	}
}

// Complete parses the deferred files, so that every file has its outline. Nothing
// else may use the index meanwhile.
func (x *Index) Complete() {
	x.complete = true
	var missing []*File
	taken := map[key]bool{}
	for i := range x.Files {
		if f := &x.Files[i]; f.Deferred && f.Skipped == "" && x.places[f.outlineKey()].segment == nil && !taken[f.key] {
			missing, taken[f.key] = append(missing, f), true
		}
	}
	var mu sync.Mutex
	open, done := new(builder), 0
	tree.Map(missing, func(f *File) bool {
		data, err := x.tree.Read(f.Path)
		same := err == nil && keyOf(f, data) == f.key
		var a analysis
		if same {
			a = analyseDeferred(f, data)
		}
		mu.Lock()
		defer mu.Unlock()
		if done++; x.progress != nil {
			x.progress(done, len(missing))
		}
		if same {
			open.add(a)
			x.flush(open, false)
		}
		return same
	})
	if x.flush(open, true); len(missing) > 0 {
		x.compact()
	}
	for i := range x.Files {
		if f := &x.Files[i]; f.Deferred && f.Skipped == "" {
			at, placed := x.places[f.outlineKey()]
			if f.Partial = !placed || at.docs[at.doc].state == partial; placed {
				at.docs[at.doc].files = append(at.docs[at.doc].files, int32(i))
			}
		}
	}
}

// flush turns what a builder holds into a segment, if it is full or the last.
func (x *Index) flush(b *builder, last bool) {
	if len(b.docs) > 0 && (last || b.full()) {
		x.adopt(&segment{x.shelf.Put(b.blocks()), b.docs})
		*b = builder{}
	}
}

func (x *Index) openSegments() {
	x.places = map[key]place{}
	for _, volume := range x.shelf.Volumes() {
		if s := openSegment(volume); s != nil {
			x.adopt(s)
		} else {
			volume.Discard()
		}
	}
}

func (x *Index) adopt(s *segment) {
	x.segments = append(x.segments, s)
	for i := range s.docs {
		if _, placed := x.places[s.docs[i].key]; !placed {
			x.places[s.docs[i].key] = place{s, i}
		}
	}
}

const (
	// maxSmall is how many small segments may gather before they are merged.
	maxSmall = 8
	// Content that this tree lacks is kept for other branches and work trees, up to
	// spareFactor times the tree's files and spareFloor more.
	spareFactor, spareFloor = 2, 2000
)

// compact merges small segments, and drops content that this tree lacks once
// there is too much of it.
func (x *Index) compact() {
	live := make(map[key]bool, len(x.Files))
	for i := range x.Files {
		live[x.Files[i].key], live[x.Files[i].outlineKey()] = true, true
	}
	total := 0
	for _, s := range x.segments {
		total += len(s.docs)
	}
	crowded := total-len(live) > spareFactor*len(live)+spareFloor
	merging := slices.Clone(x.segments)
	if !crowded {
		merging = slices.DeleteFunc(merging, func(s *segment) bool { return s.Size > segmentSize/8 })
		if len(merging) <= maxSmall {
			return
		}
	}
	slices.SortFunc(merging, func(a, b *segment) int { return cmp.Compare(a.Size, b.Size) })
	open := new(builder)
	for _, s := range merging {
		keep := make([]bool, len(s.docs))
		for i, d := range s.docs {
			keep[i] = x.places[d.key].segment == s && (!crowded || live[d.key])
		}
		if len(open.docs)+len(s.docs) > maxDocs {
			x.flush(open, true)
		}
		if open.copy(s, keep) { // a damaged one is rebuilt by the query that meets it
			x.drop(s)
			x.flush(open, false)
		}
	}
	x.flush(open, true)
}

func (x *Index) drop(s *segment) {
	for _, d := range s.docs {
		if x.places[d.key].segment == s {
			delete(x.places, d.key)
		}
	}
	x.segments = slices.DeleteFunc(x.segments, func(other *segment) bool { return other == s })
	s.Discard()
}

// mend builds a damaged segment again, from the files that have its content.
func (x *Index) mend(s *segment) {
	x.mu.Lock()
	defer x.mu.Unlock()
	if !slices.Contains(x.segments, s) {
		return
	}
	x.drop(s)
	open, reader := new(builder), NewReader()
	for _, d := range s.docs {
		if len(d.files) == 0 {
			continue
		}
		f := &x.Files[d.files[0]]
		data, err := x.tree.Read(f.Path)
		if err != nil || keyOf(f, data) != f.key {
			continue
		}
		var a analysis
		if d.key == f.key {
			a = analyse(reader, f, data)
		} else {
			a = analyseDeferred(f, data)
		}
		a.files = d.files
		open.add(a)
	}
	x.flush(open, true)
}
