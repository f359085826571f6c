// Package bind is the engine of package convert, whose comment has the rules. It
// compiles a plan for each pair of a Go type and a shape, and runs it either way.
package bind

import (
	"reflect"

	"github.com/tfvalue/tfvalue/internal/paths"
	"github.com/tfvalue/tfvalue/internal/shape"
	"github.com/tfvalue/tfvalue/internal/tree"
)

// Options say how Go values are matched to attributes. The zero Options are those
// of convert.From with no Names.
type Options struct {
	// Names is what NamesOf made of the caller's convert.Names, or nil.
	Names *Names

	// ForSet makes From a stand-in for the SDK's d.Set:
	//
	//  1. It also takes what only d.Set does: a *schema.Set, or anything else with a
	//     List() []any method; arrays; maps whose keys are strings inside interfaces;
	//     structs with mapstructure tags or none; an empty slice or map whatever its
	//     elements would be; and nil among the objects of a list or set, which is an
	//     object of nulls.
	//  2. Text and keys keep their bytes.
	//  3. tree.Value.IsPlain is true for each blank that came from a Go type which
	//     cannot say unset, and for each attribute that a struct or map does not name.
	//     A blank from a pointer, an Optional, a Value, a cty.Value or an untyped nil
	//     is exact.
	ForSet bool
}

func (o Options) writing() mode {
	if o.ForSet {
		return mode{forSet, o.Names}
	}
	return mode{fromGo, o.Names}
}

// To reads v into dst, which must be addressable and zero. After an error dst may
// be partly filled.
func To(v tree.Value, dst reflect.Value, names *Names) paths.Errors {
	if err := v.Err(); err != nil {
		return paths.Fail(err)
	}
	p := mode{toGo, names}.planFor(dst.Type(), v.Shape())
	return p.withMistakes(p.load(v, dst))
}

// From returns x as a value of shape s, with what is dynamic in s resolved.
func From(x any, s *shape.Shape, o Options) (tree.Value, paths.Errors) {
	if s.Kind == shape.Invalid {
		return tree.Value{}, paths.Failf("%w: cty.NilType is not a type", paths.ErrType)
	}
	src := reflect.ValueOf(x)
	if src.IsValid() && s.Kind.IsPrimitive() {
		if p := o.writing().planFor(src.Type(), s); p.primitive {
			return p.loneScalar(src)
		}
	}
	w := writer{Builder: tree.NewBuilder(""), mode: o.writing()}
	s, errs := w.storeAny(0, src, s)
	if len(errs) > 0 {
		w.Discard()
		return tree.Value{}, errs
	}
	return w.Finish(s), nil
}

// Attributes returns the sorted names of the attributes of the object s that From
// takes from t, a struct type or a pointer to one. The caller must not change the
// result. The errors are those that From gives for every value of t.
func Attributes(t reflect.Type, s *shape.Shape, o Options) ([]string, paths.Errors) {
	if t == nil {
		return nil, paths.Failf("%w: want a struct or a pointer to one, have nil", paths.ErrType)
	}
	p := o.writing().planFor(t, s)
	if p.op == opPointer {
		p = p.elem
	}
	if p.op != opStruct {
		return nil, paths.Failf("%w: want a struct or a pointer to one, have %s", paths.ErrType, t)
	}
	return p.attributes, p.withMistakes(nil)
}
