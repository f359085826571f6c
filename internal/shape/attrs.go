package shape

import "github.com/tfvalue/tfvalue/internal/wire"

// Attrs are the attribute names of an object.
type Attrs struct {
	Names []string // sorted
	Keys  []string // Names as msgpack strings
	index map[string]int
}

// Up to this many names, a scan beats hashing.
const scanLimit = 12

func newAttrs(names []string) *Attrs {
	a := &Attrs{Names: names, Keys: make([]string, len(names))}
	var buf []byte
	for i, name := range names {
		buf = wire.AppendString(buf[:0], name)
		a.Keys[i] = string(buf)
	}
	if len(names) > scanLimit {
		a.index = make(map[string]int, len(names))
		for i, name := range names {
			a.index[name] = i
		}
	}
	return a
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
