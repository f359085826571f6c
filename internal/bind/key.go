package bind

import (
	"encoding/binary"
	"slices"
	"strings"

	"github.com/tfvalue/tfvalue/internal/shape"
	"github.com/tfvalue/tfvalue/internal/tree"
)

// A keying makes a text that two values share if they are the same in some way. The key is the
// content and no hash of it, so a match is never an accident. With the zero keying, null is zero.
type keying struct {
	exact     bool              // null is not zero
	counts    func(Traits) bool // which attributes of blocks; nil for all
	onlyText  bool
	foldsCase bool
}

var exactly = keying{exact: true}

const blankKey = "0"

func (k keying) of(v tree.Value, schema Schema) string {
	var buffer [128]byte
	return string(k.append(buffer[:0], v, schema))
}

func (k keying) append(key []byte, v tree.Value, schema Schema) []byte {
	v = v.Flat()
	switch kind := v.Kind(); {
	case v.State() != tree.Known, !k.exact && isBlank(v):
		return append(key, blankKey...)
	case kind == shape.String && k.foldsCase:
		return appendText(append(key, 's'), strings.ToLower(v.Text()))
	case kind == shape.String:
		return appendText(append(key, 's'), v.Text())
	case kind.IsPrimitive() && k.onlyText:
		return append(key, blankKey...)
	case kind == shape.Bool && v.Bool():
		return append(key, 't')
	case kind == shape.Number:
		return append(v.Number().AppendText(append(key, 'n')), ';')
	case kind.IsMapping():
		return k.appendMapping(key, v, schema)
	case kind.IsSequence():
		return k.appendSequence(key, v, schema)
	}
	return append(key, 'f')
}

func (k keying) childOf(schema Schema, name string) Schema {
	if k.counts == nil || schema == nil {
		return nil
	}
	return schema.Child(name)
}

func (k keying) appendMapping(key []byte, v tree.Value, schema Schema) []byte {
	start := len(key)
	key = append(key, '{')
	for i := range v.Len() {
		child := k.childOf(schema, v.Key(i))
		if child != nil && v.Kind() == shape.Object && !k.counts(child.Traits()) {
			continue
		}
		entry := len(key)
		key = appendText(append(key, 'k'), v.Key(i))
		content := len(key)
		key = k.append(key, v.Child(i), child)
		// A blank attribute is as good as none. In a map, only a null is.
		if v.Kind() == shape.Object && string(key[content:]) == blankKey || !k.exact && v.Child(i).State() == tree.Null {
			key = key[:entry]
		}
	}
	if !k.exact && len(key) == start+1 {
		return append(key[:start], blankKey...)
	}
	return append(key, '}')
}

func (k keying) appendSequence(key []byte, v tree.Value, schema Schema) []byte {
	elems, child := make([]string, v.Len()), k.childOf(schema, "")
	for i := range elems {
		elems[i] = k.of(v.Child(i), child)
	}
	if !k.exact && len(elems) == 1 && elems[0] == blankKey {
		return append(key, blankKey...) // a plain struct has one block of zeros where there is none
	}
	if v.Kind() == shape.Set {
		slices.Sort(elems)
	}
	return append(append(append(key, '['), strings.Join(elems, "")...), ']')
}

func appendText(key []byte, text string) []byte {
	return append(binary.AppendUvarint(key, uint64(len(text))), text...)
}
