package shape

import (
	"bytes"
	"slices"
	"strings"

	"github.com/vmihailenco/msgpack/v5"
)

// Attrs are the attribute names of an object.
type Attrs struct {
	Names []string // sorted
	Keys  []string // Names as msgpack strings

	// NamesArePaths says that each name, read as a path, means that attribute. A name
	// such as "a.b" does not.
	NamesArePaths bool

	index map[string]int
}

// Up to this many names, a scan beats hashing.
const scanLimit = 12

func newAttrs(names []string) *Attrs {
	a := &Attrs{Names: names, Keys: encodeEach(names)}
	a.NamesArePaths = !slices.ContainsFunc(names, func(name string) bool { return name == "" || strings.ContainsAny(name, ".[") })
	if len(names) > scanLimit {
		a.index = make(map[string]int, len(names))
		for i, name := range names {
			a.index[name] = i
		}
	}
	return a
}

// encodeEach returns the names as msgpack strings, which share one allocation.
func encodeEach(names []string) []string {
	var buf bytes.Buffer
	encoder := msgpack.GetEncoder()
	defer msgpack.PutEncoder(encoder)
	encoder.Reset(&buf)
	ends := make([]int, len(names))
	for i, name := range names {
		_ = encoder.EncodeString(name) // a Buffer takes every write
		ends[i] = buf.Len()
	}
	all, start := buf.String(), 0
	keys := make([]string, len(names))
	for i, end := range ends {
		keys[i], start = all[start:end], end
	}
	return keys
}

// Find returns the position of name in Names.
func (a *Attrs) Find(name string) (int, bool) {
	if a.index != nil {
		i, ok := a.index[name]
		return i, ok
	}
	for i, n := range a.Names {
		if len(n) == len(name) && (n == "" || n[0] == name[0] && n == name) {
			return i, true
		}
	}
	return 0, false
}
