package draw

import (
	"math/bits"
	"slices"
)

// These rules restate what the SDK and the docs allow. They do not ask NewServer,
// since a server that refused too much would then pass every test.

// A place is the fields around a field, outermost first.
type place []Field

func (p place) has(flags Flag) bool {
	return slices.ContainsFunc(p, func(f Field) bool { return f.Has(flags) })
}

func (p place) inSet() bool {
	return slices.ContainsFunc(p, func(f Field) bool { return f.Kind == Set })
}

func (p place) inAttribute() bool {
	return slices.ContainsFunc(p, func(f Field) bool { return !f.isBlock() })
}

func (s Schema) isValid(around place) bool {
	for _, f := range s {
		if !f.isValid(around) {
			return false
		}
	}
	return true
}

func (f Field) isValid(around place) bool {
	const modes, customizations = Required | Computed | Output | Default | ZeroDefault, SetNew | SetNewZero | SetNewComputed
	isNative := f.Has(Native) || around.has(Native)
	switch {
	case f.Flags&^f.allowed(around, isNative) != 0:
		return false
	case bits.OnesCount(uint(f.Flags&modes)) > 1, bits.OnesCount(uint(f.Flags&customizations)) > 1:
		return false
	case f.IsNativeOnly() && !isNative:
		return false
	case f.Kind == Dynamic && (around.inSet() || around.inAttribute()):
		return false
	case f.Kind == Group && (f.Has(Output) || around.inAttribute() || f.Holds(Required)):
		return false
	}
	return f.Body.isValid(append(slices.Clip(around), f))
}

// allowed returns the flags that f may have, given its other flags and its place.
func (f Field) allowed(around place, isNative bool) Flag {
	isTop, isSequence := len(around) == 0, f.Kind == List || f.Kind == Set
	isAttribute := !f.isBlock() || around.inAttribute()
	var flags Flag
	allow := func(more Flag, ok bool) {
		if ok {
			flags |= more
		}
	}
	if around.has(Output) {
		return 0
	}
	allow(Native, isTop)
	allow(AsAttr, f.Body != nil && f.Kind != Group && f.Kind != Tuple && !f.Has(Output))
	allow(MaxOne, isSequence && f.Body != nil && !f.Has(Output))
	allow(ForceNew, !f.Has(Output|WriteOnly) && (isTop || !isNative))
	if isNative {
		allow(Required, isAttribute && !around.inAttribute())
		allow(Computed|Output, isAttribute && !around.inAttribute())
		return flags
	}
	allow(Required|Computed|Output, true)
	allow(Default|ZeroDefault, f.Kind.IsScalar())
	allow(StateFunc|DiffSuppress, f.Kind == String && !f.Has(Output))
	allow(CustomHash, f.Kind == Set)
	allow(SetNew|SetNewZero, isTop && f.Has(Computed|Output) && f.Body == nil)
	allow(SetNewComputed, isTop && f.Has(Computed|Output) && isAttribute)
	allow(WriteOnly, f.Kind.IsScalar() && f.Flags&^(Required|WriteOnly) == 0 && !around.inSet() && !around.inAttribute() && !around.has(Computed))
	allow(Nullable, isAttribute && !f.Has(Required|WriteOnly|Default|ZeroDefault))
	return flags
}
