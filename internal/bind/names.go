package bind

import (
	"maps"
	"sync"

	"github.com/tfvalue/tfvalue/internal/tree"
)

// Names is the content of some convert.Names. Equal contents share one *Names, so
// it can be part of the key of a plan although callers write a new map literal for
// each call. A nil *Names has no entries.
type Names struct {
	attributes map[string]string // by the name of a field
	next       *Names            // with the same hash
}

// allNames lives as long as the process, as the plans do. It has an entry for each
// distinct Names that the program spells out.
var allNames sync.Map // hash to *Names

// NamesOf returns the entries of all the maps, of which it keeps none. Of two
// entries for one field, the later wins.
func NamesOf[M ~map[string]string, O any](options []O) *Names {
	switch len(options) {
	case 0:
		return nil
	case 1:
		m, _ := any(options[0]).(M)
		return intern(m)
	}
	merged := make(map[string]string)
	for _, option := range options {
		m, _ := any(option).(M)
		maps.Copy(merged, m)
	}
	return intern(merged)
}

func intern(attributes map[string]string) *Names {
	if len(attributes) == 0 {
		return nil
	}
	var hash uint64
	for field, attribute := range attributes {
		hash += tree.HashText(field) * (tree.HashText(attribute) | 1) // a sum, since maps have no order
	}
	for {
		entry, _ := allNames.Load(hash)
		first, _ := entry.(*Names)
		for n := first; n != nil; n = n.next {
			if maps.Equal(n.attributes, attributes) {
				return n
			}
		}
		// maps.Clone would move the caller's literal to the heap.
		added := &Names{attributes: make(map[string]string, len(attributes)), next: first}
		maps.Copy(added.attributes, attributes)
		if first == nil {
			allNames.LoadOrStore(hash, added)
		} else {
			allNames.CompareAndSwap(hash, first, added)
		}
	}
}

// lookup returns the entry for a field. Its Go name goes first, because it can tell
// apart two fields that have one tag.
func (n *Names) lookup(goName, tagName string) (attribute string, ok bool) {
	if n == nil {
		return "", false
	}
	attribute, ok = n.attributes[goName]
	if !ok && tagName != "" {
		attribute, ok = n.attributes[tagName]
	}
	return attribute, ok
}
