package shape

import (
	"encoding/json"
	"fmt"
	"strconv"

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
	kind := kindsByName[name]
	switch {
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

// JSON returns s as cty writes it: compact, with attributes in order. The caller must
// not change the result.
func (s *Shape) JSON() []byte {
	if s.json.Load() == nil {
		text := AppendJSON(nil, s)
		s.json.Store(&text)
	}
	return *s.json.Load()
}

// AppendJSON appends s.JSON(). It keeps nothing, since the texts of all the levels of a
// deep type would be quadratic in size.
func AppendJSON(b []byte, s *Shape) []byte {
	if !s.Kind.IsContainer() {
		return strconv.AppendQuote(b, s.Kind.String())
	}
	b = append(b, '[')
	b = strconv.AppendQuote(b, s.Kind.String())
	b = append(b, ',')
	switch s.Kind {
	case Tuple:
		b = appendFields(append(b, '['), s)
		b = append(b, ']')
	case Object:
		b = appendFields(append(b, '{'), s)
		b = append(b, '}')
	default:
		b = AppendJSON(b, s.Elem)
	}
	return append(b, ']')
}

func appendFields(b []byte, s *Shape) []byte {
	for i, field := range s.Fields {
		if i > 0 {
			b = append(b, ',')
		}
		if s.Kind == Object {
			name, _ := json.Marshal(s.Names[i]) // a string always marshals
			b = append(b, name...)
			b = append(b, ':')
		}
		b = AppendJSON(b, field)
	}
	return b
}
