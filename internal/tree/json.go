package tree

import (
	"encoding/json/jsontext"

	"github.com/tfvalue/tfvalue/internal/paths"
	"github.com/tfvalue/tfvalue/internal/shape"
)

// WriteJSON writes the data of v, without its type.
func WriteJSON(enc *jsontext.Encoder, v Value) error {
	v = v.Flat()
	switch kind := v.Kind(); {
	case v.State() == Unavailable:
		return v.Err()
	case v.State() == Unknown:
		return paths.ErrUnknown
	case v.State() == Null:
		return enc.WriteToken(jsontext.Null)
	case kind == shape.Bool:
		return enc.WriteToken(jsontext.Bool(v.Bool()))
	case kind == shape.String:
		return enc.WriteToken(jsontext.String(v.Text()))
	case kind == shape.Number:
		return enc.WriteValue(v.Number().AppendText(nil))
	case kind.IsMapping():
		return writeChildren(enc, v, jsontext.BeginObject, jsontext.EndObject)
	}
	return writeChildren(enc, v, jsontext.BeginArray, jsontext.EndArray)
}

func writeChildren(enc *jsontext.Encoder, v Value, begin, end jsontext.Token) error {
	err := enc.WriteToken(begin)
	for i := 0; err == nil && i < v.Len(); i++ {
		if v.Kind().IsMapping() {
			err = enc.WriteToken(jsontext.String(v.Key(i)))
		}
		if err == nil {
			err = WriteJSON(enc, v.Child(i))
		}
	}
	if err != nil {
		return err
	}
	return enc.WriteToken(end)
}
