package value

import (
	"encoding/json"
	"encoding/json/jsontext"
	jsonv2 "encoding/json/v2"
	"reflect"

	"github.com/tfvalue/tfvalue/internal/shape"
	"github.com/tfvalue/tfvalue/internal/tree"
)

// A Change is an attribute before and after an update.
//
// As a struct field tagged omitzero it is one field of a JSON merge patch (RFC 7396):
// absent if nothing changed, null if the attribute was unset, and otherwise the new
// value. A map has a null for each key that was removed, since a patch is merged into it.
// A block is an object with the names of its attributes.
type Change[T any] struct{ Old, New Optional[T] }

// Changed reports whether New differs from Old.
func (c Change[T]) Changed() bool {
	if tree.KindFor(reflect.TypeFor[T]().Kind()) != shape.Invalid {
		return any(c.Old) != any(c.New) // a shortcut that allocates nothing
	}
	return !reflect.DeepEqual(c.Old, c.New)
}

// IsZero reports whether nothing changed.
func (c Change[T]) IsZero() bool { return !c.Changed() }

// MarshalJSONTo writes the field of a merge patch, under the caller's options.
func (c Change[T]) MarshalJSONTo(enc *jsontext.Encoder) error {
	callers, _ := jsonv2.GetOption(enc.Options(), jsonv2.WithMarshalers)
	withBlocks := jsonv2.WithMarshalers(jsonv2.JoinMarshalers(callers, blockContent))
	if kind := reflect.TypeFor[T]().Kind(); kind != reflect.Map && kind != reflect.Struct {
		return jsonv2.MarshalEncode(enc, c.New, withBlocks)
	}
	after, err := jsonv2.Marshal(c.New, enc.Options(), withBlocks)
	if err != nil {
		return err
	}
	before, _ := jsonv2.Marshal(c.Old, enc.Options(), withBlocks) // if it is unknown, nothing was removed
	return enc.WriteValue(withRemovals(before, after))
}

// MarshalJSON is [Change.MarshalJSONTo] for other JSON libraries.
func (c Change[T]) MarshalJSON() ([]byte, error) { return json.Marshal(c) }

// blockContent writes a tfvalue.Block, which anywhere else keeps its content out of logs.
var blockContent = jsonv2.MarshalToFunc(func(enc *jsontext.Encoder, block interface{ Value() Value }) error {
	return tree.WriteJSON(enc, tree.Value(block.Value()))
})

// withRemovals adds a null to the object after for each member that only before has, at any
// depth. From {"a":1,"b":2} to {"a":1}, the patch {"a":1} would leave b in place.
func withRemovals(before, after jsontext.Value) jsontext.Value {
	var old, members map[string]jsontext.Value
	if after.Kind() != '{' || jsonv2.Unmarshal(before, &old) != nil || jsonv2.Unmarshal(after, &members) != nil {
		return after
	}
	for name, was := range old {
		if is, ok := members[name]; ok {
			members[name] = withRemovals(was, is)
		} else {
			members[name] = jsontext.Value("null")
		}
	}
	patch, _ := jsonv2.Marshal(members, jsonv2.Deterministic(true)) // each member is JSON already
	return patch
}
