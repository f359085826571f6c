package sdkdata

import (
	"slices"
	"strconv"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/hashicorp/terraform-plugin-sdk/v2/terraform"

	"github.com/tfvalue/tfvalue/internal/number"
	"github.com/tfvalue/tfvalue/internal/shape"
	"github.com/tfvalue/tfvalue/internal/tree"
)

// EffectiveConfig returns a configured or proposed value as the SDK takes it:
//
//   - a default stands in for null;
//   - a TypeFloat is rounded to a float64, so that 0.3*100 is 30;
//   - a null in a map is no entry, and an unknown in one makes all of it unknown;
//   - set elements are Distinct.
func EffectiveConfig(f *Field, v tree.Value) tree.Value {
	switch state := v.State(); {
	case !f.Holds(Defaulted | Float | Map | Set):
		return v
	case state == tree.Null && f.Is(Defaulted):
		return Default(f)
	case state != tree.Known:
		return v
	case IsUnknownAsAWhole(f, v):
		return tree.UnknownOf(f.Shape)
	case f.Is(Float):
		return rounded(v.Flat())
	}
	v = tree.Rebuild(v, func(i int, child tree.Value) tree.Value { return EffectiveConfig(f.Child(i), child) })
	switch f.Shape.Kind {
	case shape.Map:
		return WithoutNullEntries(v.Flat())
	case shape.Set:
		return Distinct(f, v.Flat())
	}
	return v
}

// Default returns the default of f, which is null if it has none.
func Default(f *Field) tree.Value {
	if !f.Is(Defaulted) || !f.Shape.Kind.IsPrimitive() {
		return tree.NullOf(f.Shape)
	}
	// The SDK reads an empty configuration for us, since a default from the environment
	// is text whatever the attribute's type.
	reader := schema.ConfigFieldReader{Config: new(terraform.ResourceConfig), Schema: map[string]*schema.Schema{"x": f.Schema}}
	result, err := reader.ReadField([]string{"x"})
	if err != nil {
		return tree.NullOf(f.Shape) // the SDK reports it
	}
	return FromGo(result.Value, f.Shape)
}

func rounded(v tree.Value) tree.Value {
	given := v.Number()
	n, err := number.Parse(strconv.FormatFloat(given.Nearest(), 'f', -1, 64))
	if err != nil || n.Equal(given) {
		return v
	}
	return tree.FromNumber(n)
}

// WithoutNullEntries returns the map v without the keys whose value is null.
func WithoutNullEntries(v tree.Value) tree.Value {
	first := 0
	for first < v.Len() && v.Child(first).State() != tree.Null {
		first++
	}
	if first == v.Len() {
		return v
	}
	var keys []string
	var elems []tree.Value
	for i, elem := range v.Children() {
		if elem.State() != tree.Null {
			keys, elems = append(keys, v.Key(i)), append(elems, elem)
		}
	}
	return tree.Compose(v.Shape(), keys, elems)
}

// Distinct returns the flat set v with one of those elements that the SDK takes for one: those
// that differ only by null against zero, or that have one custom hash. In a set that holds
// something Nullable, the first kind stay apart. So do all that hold an unknown, which may yet differ.
func Distinct(set *Field, v tree.Value) tree.Value {
	keepsTwins := set.Holds(Nullable) || set.Elem.Shape.Kind.IsPrimitive()
	if v.Len() < 2 || keepsTwins && !set.Is(CustomHash) {
		return v
	}
	kept := make(map[string]string, v.Len()) // the LooseKey of the element that stays, by identity
	elems := v.Children()
	slices.Reverse(elems) // of those with one hash, the SDK keeps the last
	elems = slices.DeleteFunc(elems, func(elem tree.Value) bool {
		content := LooseKey(elem)
		identity := content
		if sum, ok := customHash(set, elem); ok {
			identity = strconv.Itoa(sum)
		}
		if _, isRepeated := kept[identity]; !isRepeated {
			kept[identity] = content
			return false
		}
		return tree.IsWhollyKnown(elem) && !(keepsTwins && kept[identity] == content)
	})
	if len(elems) == v.Len() {
		return v
	}
	slices.Reverse(elems)
	return tree.Compose(set.Shape, nil, elems)
}

func customHash(set *Field, elem tree.Value) (sum int, ok bool) {
	if !set.Is(CustomHash) {
		return 0, false
	}
	return checksum(set, elem)
}

// WithComputed returns v with what the SDK plans for each Computed part that is left
// out: the prior value, or an unknown where prior has none or is unavailable.
func WithComputed(f *Field, v, prior tree.Value) tree.Value {
	if !f.Holds(Computed) {
		return v
	}
	leftOut := v.State() == tree.Null || f.Is(Blocks) && IsBlank(v)
	switch isToCompute := f.Is(Computed) && leftOut; {
	case !isToCompute && f.Is(Set) && f.Holds(Nullable) && prior.Len() > 0:
		return withComputedInSet(f, v, prior)
	case !isToCompute:
		return Zip(f, v, prior, Planned, WithComputed)
	case prior.State() == tree.Unavailable:
		return tree.UnknownOf(f.Shape)
	}
	return prior
}

// withComputedInSet matches blocks as Terraform does: one has the computed values of a stored block
// only if it configures nothing else. So `rule { port = 81 }` does not get the id of a stored
// `rule { port = 80 }`, even if port is Computed too.
func withComputedInSet(set *Field, v, prior tree.Value) tree.Value {
	loose := keyRules{skip: Respelt}
	configured := keyRules{skip: Computed | Respelt, exact: Nullable}
	anyZero := keyRules{skip: Computed | Respelt}
	stored, twins := make(map[string]tree.Value), make(map[string]tree.Value)
	for _, block := range prior.Children() {
		stored[keyOf(set.Elem, block, configured)], twins[keyOf(set.Elem, block, anyZero)] = block, block
	}
	return Zip(set, v, prior, Planned, func(f *Field, block, paired tree.Value) tree.Value {
		// One stored block may stand for two, as for `rule { zones = [] }` and `rule {}` if
		// the API computes no zones, or for twins that the API has merged.
		for _, before := range []tree.Value{paired, stored[keyOf(f, block, configured)], twins[keyOf(f, block, anyZero)]} {
			if carried := WithComputed(f, block, before); keyOf(f, carried, loose) == keyOf(f, before, loose) {
				return carried
			}
		}
		return WithComputed(f, block, tree.Value{})
	})
}

// Without returns v with null for each part that has one of the traits.
func Without(traits Trait, f *Field, v tree.Value) tree.Value {
	switch {
	case !f.Holds(traits):
		return v
	case f.Is(traits):
		return tree.NullOf(f.Shape)
	}
	return tree.Rebuild(v, func(i int, child tree.Value) tree.Value { return Without(traits, f.Child(i), child) })
}

// IsUnknownAsAWhole reports whether v is unknown, or is a map or a set of primitives
// with an unknown in it. Such a set has no certain length, and the SDK plans neither.
func IsUnknownAsAWhole(f *Field, v tree.Value) bool {
	if v.State() != tree.Known {
		return v.State() == tree.Unknown
	}
	isUnordered := f.Shape.Kind == shape.Map || f.Is(Set) && !f.Shape.HoldsObjects()
	return isUnordered && !tree.IsWhollyKnown(v)
}
