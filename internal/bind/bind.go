// Package bind is the engine of package convert, whose comment has the rules. It
// compiles a plan for each pair of a Go type and a shape, and runs it either way.
//
//	options.go   Names, Via and OmitsZero
//	fields.go    the fields of a struct, by its tags
//	match.go     which field stands for which attribute
//	plan.go      plans, and how they are compiled
//	fit.go       which Go type fits which shape
//	bridge.go    Go types that go through another: text, JSON and Via
//	to*.go       from a value to Go
//	from*.go     from Go to a value
//	write.go     what a write knows of the attribute that it goes to
//	keep.go      what a write keeps of the planned or stored value
//	pair.go      which written element stands for which of those that are there
//	key.go       the keys by which they are paired
//	kinds.go     the kinds of container in a dynamic value
package bind

import (
	"reflect"

	"github.com/tfvalue/tfvalue/internal/paths"
	"github.com/tfvalue/tfvalue/internal/shape"
	"github.com/tfvalue/tfvalue/internal/tree"
)

// To reads v into dst, which must be addressable and zero. After an error dst may
// be partly filled.
func To(v tree.Value, dst reflect.Value, o Options) paths.Errors {
	if err := v.Err(); err != nil {
		return paths.Fail(err)
	}
	p := mode{toGo: true, rules: o.rules}.planFor(dst.Type(), v.Shape())
	return p.withMistakes(p.load(v, dst, o.vias))
}

// From returns x as a value of shape s, with what is dynamic in s resolved.
func From(x any, s *shape.Shape, o Options) (tree.Value, paths.Errors) {
	if s.Kind == shape.Invalid {
		return tree.Value{}, paths.Failf("%w: cty.NilType is not a type", paths.ErrType)
	}
	src := reflect.ValueOf(x)
	if !src.IsValid() {
		return tree.NullOf(s), nil
	}
	p, w := mode{rules: o.rules}.planFor(src.Type(), s), writer{vias: o.vias}
	return w.build(p, src, place{omitsZero: o.rules.omitsZero()})
}
