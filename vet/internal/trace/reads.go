package trace

import (
	"strings"

	"github.com/tfvalue/tfvalue/vet/internal/model"
)

// Reads is what the code of one resource may read. Its paths have no indexes.
type Reads struct {
	Resource *model.Resource
	Origin   Origin

	named map[string]bool // the paths that some use names, or leads through
	all   map[string]bool // those of which everything may be read; "" is the resource
	stray map[string]bool // the names that are read from something that is not known
}

func newReads(r *model.Resource, origin Origin) *Reads {
	return &Reads{r, origin, make(map[string]bool), make(map[string]bool), make(map[string]bool)}
}

// Names reports whether code may name path.
func (r *Reads) Names(path string) bool {
	return r.named[path] || r.stray[path[strings.LastIndex(path, ".")+1:]]
}

// TakesAll reports whether code may read all that is at path without naming it,
// as it does when it hands a block to json.Marshal.
func (r *Reads) TakesAll(path string) bool { return r.all[path] }

func (r *Reads) noteNames(key string) {
	for name := range strings.SplitSeq(key, ".") {
		r.stray[name] = true
	}
}

func (d *data) noteRead(v *Visit) {
	if d.phase == Hashing {
		return
	}
	place, fault := v.Place()
	switch {
	case !v.KeyKnown:
		d.noteReadOfAll(v.From.Names)
	case v.Fit != nil:
		for path := range v.Fit.Fields {
			d.binding.reads.named[path] = true
		}
		for _, path := range v.Fit.Whole {
			d.noteReadOfAll(path)
		}
	case fault != nil && fault.Nearest != "":
		// The slip is reported where it is made.
		place.Names = strings.TrimPrefix(place.Names+"."+fault.Nearest, ".")
	}
	for path, ok := place.Names, true; ok; path, _, ok = strings.CutLast(path, ".") {
		d.binding.reads.named[path] = true
	}
}

func (d *data) noteReadOfAll(path string) {
	if d.phase != Hashing {
		d.binding.reads.all[path] = true
	}
}
