package statejson

// Terraform stores a dynamic value in a wrapper, {"value": [80], "type": ["set", "number"]}.
// So it does with all the blocks of a kind, if they have a dynamic attribute.

import (
	"encoding/json/jsontext"
	"encoding/json/v2"
	"regexp"
	"slices"

	ctyjson "github.com/zclconf/go-cty/cty/json"

	"github.com/tfvalue/tfvalue/internal/bind"
	"github.com/tfvalue/tfvalue/internal/paths"
	"github.com/tfvalue/tfvalue/internal/shape"
	"github.com/tfvalue/tfvalue/internal/tree"
	"github.com/tfvalue/tfvalue/value"
)

// whole fills a slot by a function that has to see all of a value before it can read it.
func (d *decoder) whole(slot int, s *shape.Shape, depth int, read func([]byte, *shape.Shape, int) (tree.Value, error)) (*shape.Shape, error) {
	data, err := d.tokens.ReadValue()
	if err != nil {
		return nil, errSyntax
	}
	v, err := read(data, s, depth)
	if err != nil {
		return nil, err
	}
	d.tree.Put(slot, v)
	return v.Shape(), nil
}

var wrapperStart = regexp.MustCompile(`^[\s:,]*\{\s*"(type|value)"`)

func (d *decoder) mayBeWrapper() bool {
	return d.tokens.PeekKind() == jsontext.KindBeginObject && wrapperStart.MatchString(d.text[d.tokens.InputOffset():])
}

// unwrap returns what is in a wrapper. The shape is nil if data is anything else.
func unwrap(data []byte) (inner []byte, stored *shape.Shape) {
	var wrapper struct {
		Value jsontext.Value `json:"value"`
		Type  jsontext.Value `json:"type"`
	}
	if json.Unmarshal(data, &wrapper, json.RejectUnknownMembers(true)) != nil || wrapper.Value == nil {
		return data, nil
	}
	stored, err := shape.ParseJSON(string(wrapper.Type))
	if err != nil {
		return data, nil
	}
	return wrapper.Value, stored
}

// dynamic reads a value by the type in its wrapper. It goes by the JSON alone where there is no
// wrapper, as the attribute was static, or where an upgrader has changed the value and not its type.
func (r rules) dynamic(data []byte, _ *shape.Shape, depth int) (tree.Value, error) {
	r.converts = false
	data, stored := unwrap(data)
	if stored != nil && stored.Kind != shape.Dynamic {
		if v, err := r.decode(data, stored, depth); err == nil {
			return v, nil
		}
	}
	ty, err := ctyjson.ImpliedType(data)
	if err != nil {
		return tree.Value{}, errSyntax
	}
	return r.decode(data, shape.Of(ty), depth)
}

// onceDynamic reads what looks like a wrapper where a static type is declared. It may be one,
// or be a map or a block such as {type = "string", value = "x"}.
func (r rules) onceDynamic(data []byte, s *shape.Shape, depth int) (tree.Value, error) {
	inner, stored := unwrap(data)
	if stored == nil {
		return r.decode(data, s, depth)
	}
	first, second := inner, data
	if canHold(s, "type") && (canHold(s, "value") || !stored.Kind.IsMapping()) {
		first, second = data, inner
	}
	v, err := r.decode(first, s, depth)
	if err != nil {
		if v, err := r.decode(second, s, depth); err == nil {
			return v, nil
		}
	}
	return v, err
}

func canHold(s *shape.Shape, key string) bool {
	if s.Kind != shape.Object {
		return s.Kind == shape.Map
	}
	_, isDeclared := s.Find(key)
	return isDeclared
}

// unified reads a collection such as list(any), whose elements must come to have one type.
func (r rules) unified(data []byte, s *shape.Shape, depth int) (tree.Value, error) {
	// It is read as a tuple or an object first, in which they may differ.
	var elems []jsontext.Value
	var entries map[string]jsontext.Value
	var loose *shape.Shape
	switch {
	case s.Kind != shape.Map && json.Unmarshal(data, &elems) == nil:
		loose = shape.Record(nil, slices.Repeat([]*shape.Shape{s.Elem}, len(elems)))
	case s.Kind == shape.Map && json.Unmarshal(data, &entries) == nil:
		fields := make(map[string]*shape.Shape, len(entries))
		for key := range entries {
			fields[key] = s.Elem
		}
		loose = shape.ObjectOf(fields)
	default:
		return tree.Value{}, errSyntax
	}
	v, err := r.decode(data, loose, depth)
	if err != nil {
		return v, err
	}
	v, errs := bind.From(value.Value(v), s, bind.Options{})
	if errs != nil {
		return v, paths.At(errs[0])
	}
	return v, nil
}

// Refit converts a part of a dynamic value as Convert would have, had it been stored by itself.
// It returns v if that fits s already, or cannot be made to.
func Refit(v tree.Value, s *shape.Shape) tree.Value {
	if s.Accepts(v.Shape()) == nil {
		return v
	}
	stored, err := v.Cty()
	if err != nil {
		return v
	}
	data, err := ctyjson.Marshal(stored, stored.Type())
	if err != nil {
		return v
	}
	converted, err := Convert(data, s)
	if err != nil {
		return v
	}
	return converted
}
