package shape

import (
	"encoding/json"
	"fmt"

	"github.com/zclconf/go-cty/cty"

	"github.com/tfvalue/tfvalue/internal/paths"
)

// cty's own reader of type JSON panics on some input, and is quadratic in depth.

var errTypeJSON = fmt.Errorf("%w: the JSON of a type is malformed", paths.ErrType)

var kindsByName = map[string]Kind{
	"dynamic": Dynamic, "bool": Bool, "number": Number, "string": String,
	"list": List, "set": Set, "map": Map, "tuple": Tuple, "object": Object,
}

// ParseJSON reads a type in cty's JSON notation.
func ParseJSON(text string) (*Shape, error) {
	var doc any
	if json.Unmarshal([]byte(text), &doc) != nil {
		return nil, errTypeJSON
	}
	s := typeFromJSON(doc) // encoding/json has bounded the depth
	if s.Opaque {
		return nil, errTypeJSON
	}
	return s, nil
}

// typeFromJSON gives the Invalid shape for each malformed part.
func typeFromJSON(doc any) *Shape {
	invalid := Leaf(Invalid)
	parts, isArray := doc.([]any)
	if len(parts) > 0 {
		doc = parts[0]
	}
	name, _ := doc.(string)
	switch kind := kindsByName[name]; {
	case !isArray && !kind.IsContainer():
		return Leaf(kind)
	case kind == Object && (len(parts) == 2 || len(parts) == 3):
		return objectFromJSON(parts[1], parts[2:])
	case len(parts) != 2 || !kind.IsContainer():
		return invalid
	case kind != Tuple:
		return Collection(kind, typeFromJSON(parts[1]))
	}
	elems, ok := parts[1].([]any)
	if !ok && parts[1] != nil { // cty writes null for a nil slice of types
		return invalid
	}
	fields := make([]*Shape, len(elems))
	for i, elem := range elems {
		fields[i] = typeFromJSON(elem)
	}
	return Record(nil, fields)
}

// objectFromJSON checks the list of optional attributes, and then drops it.
func objectFromJSON(attrsDoc any, optionalDocs []any) *Shape {
	attrs, ok := attrsDoc.(map[string]any)
	fields := make(map[string]*Shape, len(attrs))
	for name, attr := range attrs {
		fields[cty.NormalizeString(name)] = typeFromJSON(attr)
	}
	ok = ok && len(fields) == len(attrs)
	for _, doc := range optionalDocs {
		names, isArray := doc.([]any)
		ok = ok && isArray
		for _, entry := range names {
			name, isString := entry.(string)
			ok = ok && isString && fields[cty.NormalizeString(name)] != nil
		}
	}
	if !ok {
		return Leaf(Invalid)
	}
	return ObjectOf(fields)
}

// AppendJSON writes s as cty does: compact, with attributes in order.
func AppendJSON(b []byte, s *Shape) []byte {
	if !s.Kind.IsContainer() {
		return append(append(append(b, '"'), s.Kind.String()...), '"')
	}
	b = append(append(append(b, `["`...), s.Kind.String()...), `",`...)
	if s.Elem != nil {
		return append(AppendJSON(b, s.Elem), ']')
	}
	brackets := "[]"
	if s.Kind == Object {
		brackets = "{}"
	}
	b = append(b, brackets[0])
	for i, field := range s.Fields {
		if i > 0 {
			b = append(b, ',')
		}
		if s.Kind == Object {
			name, _ := json.Marshal(s.Names[i]) // a string always marshals
			b = append(append(b, name...), ':')
		}
		b = AppendJSON(b, field)
	}
	return append(b, brackets[1], ']')
}
