// Package convert turns Values into Go structs, slices and maps, and back.
//
//	Go type                              Terraform type
//	bool, string, ints, floats           bool, string, number; named types too
//	big.Int, big.Float, json.Number      number
//	encoding.TextMarshaler, Unmarshaler  string: times, addresses
//	json.Marshaler, Unmarshaler          whichever its JSON fits, with null for null
//	json.RawMessage                      string, as its text; any other, as its data
//	slice                                list, set, tuple
//	map with string keys                 map, object
//	struct                               object, or a MaxItems: 1 list or set
//	pointer, value.Optional              that of the element
//	value.Value, cty.Value, any          every type
//
// An integer also fits the id, and what is in an any converts by Terraform's rules. For
// anything else there is [Via].
//
// # Structs
//
// The first of these that applies gives a field its attribute:
//
//  1. Its entry in [Names].
//  2. If the struct has a `cty:"name"` tag, as for gocty, the field's cty tag, which must
//     name an attribute exactly. Fields without one are left alone.
//  3. The attribute that is spelt like its json name but for case, _ and -, or else like
//     its Go name: displayName is display_name, and ProjectID is project_id.
//
// A field with no attribute is an error only while an attribute at that level has no field,
// for only then can the two be meant for each other. The id and timeouts do not count.
//
// Tags and embedding mean what they mean to encoding/json. An embedded struct that has json
// tags and no cty tag is read by those, so a struct with cty tags can add to a client's.
// If it has no tags at all, a field of it that is spelt like an unclaimed attribute is
// an error beside cty tags, so that it is not passed over in silence.
//
// All problems are reported together, each as a [value.Error] with its path. The
// plan for a pair of types is compiled on first use.
package convert

import (
	"reflect"

	"github.com/zclconf/go-cty/cty"

	"github.com/tfvalue/tfvalue/internal/bind"
	"github.com/tfvalue/tfvalue/internal/shape"
	"github.com/tfvalue/tfvalue/internal/tree"
	"github.com/tfvalue/tfvalue/value"
)

// An Option fits Go types that are not yours to a schema. They are [Names], [Via] and
// [OmitsZero]. A nil Option does nothing.
type Option interface{ isOption() }

// Names fits a struct that is not yours to a schema. It maps the name of a field, as
// its tag or Go spells it, to the name of an attribute, or to "" to leave the field out.
// An attribute's name with "" says that no field is meant for it. It applies to structs at
// any depth, and brings back a field tagged "-".
//
// An entry that matches no field is ignored, so one Names can serve a client's request
// and response structs. Where several Names have an entry for a name, the last wins.
type Names map[string]string

func (Names) isOption() {}

type rule struct{ bind.Rule }

func (rule) isOption() {}

// Via takes each F through an A, which is a type that fits the attribute:
//
//	convert.Via(time.ParseDuration, func(d time.Duration) (string, error) { return d.String(), nil })
//
// It applies at any depth, and comes before any other way in which an F might fit. An attribute
// that an A does not fit is left alone. Of two that fit, the last wins.
//
// Neither function sees a null or a nil. Either may be nil, if it is not needed. Their errors are
// kept out of messages, since they may quote a secret, but [errors.Is] and [errors.As] find them.
func Via[A, F any](to func(A) (F, error), from func(F) (A, error)) Option {
	return rule{bind.Via(to, from)}
}

// OmitsZero is for an API that answers nothing for false, 0, "" or a block that has only those. In
// a write, a nil in these fields is a plain zero, and so keeps whichever of null and zero was planned
// or stored. Fields are named as in [Names], or by their attribute. With none, it is about all.
func OmitsZero(fields ...string) Option { return rule{bind.OmitsZero(fields)} }

// To reads v into a new T. On error it returns the zero T.
//
// Null gives the zero of a plain field, and a nil pointer, slice or map. Only
// [value.Optional], [value.Value] and cty.Value can hold an unknown; elsewhere it
// is [value.ErrUnknown]. A tag that names no attribute and a wrong type are
// errors even where v is null or empty, with index 0 in the path.
//
// Where a struct has ForceSendFields []string, that lists each field whose value is a zero
// and not null. A "" that a type such as time.Time refuses is read as null.
//
// An any gets nil, a bool, a string, a []any, a map[string]any, or the first of int,
// float64 and json.Number that holds the number.
func To[T any](v value.Value, options ...Option) (T, error) {
	var out T
	if errs := bind.To(tree.Value(v), reflect.ValueOf(&out).Elem(), bind.OptionsOf[Names, rule](options)); errs != nil {
		var zero T
		return zero, tree.Value(v).LocateEach(errs)
	}
	return out, nil
}

// From returns x as a value of type ty.
//
// A nil pointer, slice, map or interface is null, and so is an attribute that a
// struct or map does not name, and the zero time. For a MaxItems: 1 block, a nil pointer to a struct
// is no blocks. A Value or cty.Value of another type is converted by cty's rules,
// under which an object drops the attributes that ty lacks.
//
// Where ty is dynamic, the type follows x: a struct is an object, and a slice or
// map is a list or map if its Go type fixes the type of the elements, and
// otherwise a tuple or object.
func From(x any, ty cty.Type, options ...Option) (value.Value, error) {
	v, errs := bind.From(x, shape.Of(ty), bind.OptionsOf[Names, rule](options))
	return value.Value(v), errs.Err()
}
