package input_test

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/zclconf/go-cty/cty"

	"github.com/tfvalue/tfvalue/internal/testing/draw"
	. "github.com/tfvalue/tfvalue/internal/testing/subject"
)

// The oracle compares values in a form of its own, which owes nothing to the code
// under test. A datum is nil for null, a bool, an int64, a float64, a string, a []any
// for a list or a set, an object for a map or a block, or one of the types below.
type datum = any

type (
	unknownDatum struct{}
	// A noDatum stands where a value has no counterpart, as beyond the end of a list.
	noDatum struct{}
	// These are only in patterns.
	anyDatum struct{}
	anyCase  string
	someOf   []any // the elements of a set, of which its custom hash merges some
)

// elementOf describes the elements of a collection.
func elementOf(f draw.Field) draw.Field {
	if f.Body != nil {
		return draw.Field{Kind: draw.Object, Body: f.Body}
	}
	return *f.Elem
}

// mapChildren returns x, a known collection or block, with convert applied to all that
// is directly inside it.
func mapChildren(f draw.Field, x datum, convert func(draw.Field, datum) datum) datum {
	switch x := x.(type) {
	case []any:
		elems := make([]any, len(x))
		for i, elem := range x {
			elems[i] = convert(elementOf(f), elem)
		}
		return elems
	case Object:
		entries := Object{}
		for key, elem := range x {
			if f.Kind == draw.Map {
				entries[key] = convert(elementOf(f), elem)
			} else if inner, ok := f.Body.Field(key); ok {
				entries[key] = convert(inner, elem)
			}
		}
		return entries
	}
	return x
}

func datumOfCty(f draw.Field, x any) datum {
	switch v := x.(cty.Value); {
	case !v.IsKnown():
		return unknownDatum{}
	case v.IsNull():
		return nil
	case f.Kind == draw.Bool:
		return v.True()
	case f.Kind == draw.String:
		return v.AsString()
	case f.Kind == draw.Int:
		n, _ := v.AsBigFloat().Int64()
		return n
	case f.Kind == draw.Float:
		n, _ := v.AsBigFloat().Float64()
		return n
	case f.Kind == draw.List || f.Kind == draw.Set:
		elems := []any{}
		for _, elem := range v.Elements() {
			elems = append(elems, elem)
		}
		return mapChildren(f, elems, datumOfCty)
	default:
		entries := Object{}
		for key, elem := range v.Elements() {
			entries[key.AsString()] = elem
		}
		return mapChildren(f, entries, datumOfCty)
	}
}

// datumOfGo takes what d.Get gives and d.Set takes.
func datumOfGo(f draw.Field, x any) datum {
	switch x := x.(type) {
	case *schema.Set:
		return mapChildren(f, x.List(), datumOfGo)
	case int:
		if f.Kind == draw.Float {
			return float64(x) // while planning, d.Get may have an int for a whole number in a map
		}
		return int64(x)
	case string:
		if strings.EqualFold(x, unknownPlaceholder) {
			return unknownDatum{}
		}
	}
	return mapChildren(f, x, datumOfGo)
}

// goOfDatum returns a known datum as d.Set and raw configurations take it, with what
// is unset left out.
func goOfDatum(f draw.Field, x datum) any {
	switch x := mapChildren(f, x, goOfDatum).(type) {
	case int64:
		return int(x)
	case Object:
		maps.DeleteFunc(x, func(name string, elem any) bool {
			inner, _ := f.Body.Field(name)
			return elem == nil || isBlocks(inner) && isZero(elem)
		})
		return x
	default:
		return x
	}
}

// withZeros fills in the fields of each block, as a flatten function does. The SDK
// panics on a set block with no fields.
func withZeros(f draw.Field, x datum) datum {
	if f.Kind != draw.Object {
		return mapChildren(f, x, withZeros)
	}
	return mapChildren(f, x, func(inner draw.Field, x datum) datum {
		if x == nil {
			inner.Flags = draw.ZeroDefault
			return datumOfGo(inner, inner.Preset())
		}
		return withZeros(inner, x)
	})
}

func isBlocks(f draw.Field) bool { return f.Body != nil && !f.Has(draw.AsAttr|draw.Output) }

func isComputed(f draw.Field) bool { return f.Has(draw.Computed | draw.Output) }

func isZero(x datum) bool {
	switch x := x.(type) {
	case []any:
		return len(x) == 0
	case Object:
		return len(x) == 0
	}
	return x == false || x == int64(0) || x == 0.0 || x == "" || x == anyCase("")
}

func isUnknown(x datum) bool { return x == unknownDatum{} }

func exists(x datum) bool { return x != noDatum{} }

func isNullOrZero(x datum) bool { return x == nil || isZero(x) }

// holdsDatum reports whether x, or anything inside it, passes the test.
func holdsDatum(x datum, test func(datum) bool) bool {
	inside := func(elem datum) bool { return holdsDatum(elem, test) }
	switch collection := x.(type) {
	case []any:
		return test(x) || slices.ContainsFunc(collection, inside)
	case Object:
		return test(x) || slices.ContainsFunc(slices.Collect(maps.Values(collection)), inside)
	}
	return test(x)
}

// child returns an element or an attribute. All below an unknown or a wildcard is the
// same as it.
func child[Step int | string](x datum, step Step) datum {
	switch x := x.(type) {
	case unknownDatum, anyDatum:
		return x
	case []any:
		if i := any(step).(int); i < len(x) {
			return x[i]
		}
	case Object:
		return x[any(step).(string)]
	}
	return noDatum{}
}

// patternOfPlan returns what a value must be like to be the planned or stored x.
func patternOfPlan(f draw.Field, x datum) datum {
	if text, ok := x.(string); ok && f.Has(draw.StateFunc) {
		return anyCase(text)
	}
	if isUnknown(x) {
		return anyDatum{}
	}
	return mapChildren(f, x, patternOfPlan)
}

// patternOfConfig returns what a value must be like to come of the configured x.
func patternOfConfig(f draw.Field, x datum) datum {
	text, isText := x.(string)
	switch {
	case isUnknown(x), isComputed(f) && isNullOrZero(x):
		return anyDatum{}
	case x == nil && f.Has(draw.Default|draw.ZeroDefault):
		return datumOfGo(f, f.Preset())
	case isText && f.Has(draw.StateFunc|draw.DiffSuppress):
		return anyCase(text)
	}
	pattern := mapChildren(f, x, patternOfConfig)
	known := slices.DeleteFunc(slices.Clone(elementsOf(x)), func(elem datum) bool { return holdsDatum(elem, isUnknown) })
	if f.Has(draw.CustomHash) && f.Merges(elementsOf(goOfDatum(f, withZeros(f, known)))) {
		return someOf(elementsOf(pattern))
	}
	return pattern
}

// A likeness says what counts in comparing two values.
type likeness int

const (
	// loosely is what OrZero sees: null and unknown are the zero.
	loosely likeness = iota
	// withNullables also keeps null apart from zero on Nullable paths.
	withNullables
)

// alike reports whether x is like the pattern. Write-only attributes do not count.
func (l likeness) alike(f draw.Field, x, pattern datum) bool {
	switch {
	case pattern == anyDatum{} || f.Has(draw.WriteOnly):
		return true
	case isUnknown(x) && holdsDatum(pattern, func(part datum) bool { return part == anyDatum{} }):
		return true // an unknown element may make its whole collection unknown
	case l == withNullables && f.Has(draw.Nullable) && (x == nil) != (pattern == nil):
		return false
	}
	switch f.Kind {
	case draw.Object:
		return !slices.ContainsFunc(f.Body, func(inner draw.Field) bool {
			return !l.alike(inner, orNull(child(x, inner.Name)), orNull(child(pattern, inner.Name)))
		})
	case draw.List:
		return slices.EqualFunc(elementsOf(x), elementsOf(pattern), func(a, b datum) bool { return l.alike(elementOf(f), a, b) })
	case draw.Set:
		if patterns, ok := pattern.(someOf); ok {
			return len(elementsOf(x)) > 0 && l.areAmong(elementOf(f), elementsOf(x), patterns)
		}
		return l.alikeSets(elementOf(f), elementsOf(x), elementsOf(pattern))
	case draw.Map:
		return l.alikeMaps(elementOf(f), x, pattern)
	}
	if folded, ok := pattern.(anyCase); ok {
		text, _ := x.(string)
		return strings.EqualFold(text, string(folded))
	}
	isBlank := func(x datum) bool { return isNullOrZero(x) || isUnknown(x) }
	return x == pattern || isBlank(x) && isBlank(pattern)
}

func (l likeness) areAmong(elem draw.Field, xs, patterns []any) bool {
	for _, x := range xs {
		if !slices.ContainsFunc(patterns, func(pattern datum) bool { return l.alike(elem, x, pattern) }) {
			return false
		}
	}
	return true
}

func (l likeness) alikeSets(elem draw.Field, xs, patterns []any) bool {
	for _, pattern := range patterns {
		if !slices.ContainsFunc(xs, func(x datum) bool { return l.alike(elem, x, pattern) }) {
			return false
		}
	}
	return l.areAmong(elem, xs, patterns)
}

// alikeMaps lets a null entry be left out, as the SDK leaves it out.
func (l likeness) alikeMaps(elem draw.Field, x, pattern datum) bool {
	entries, _ := x.(Object)
	patterns, _ := pattern.(Object)
	for _, key := range slices.Concat(slices.Collect(maps.Keys(entries)), slices.Collect(maps.Keys(patterns))) {
		a, inX := entries[key]
		b, inPattern := patterns[key]
		if inX != inPattern && (a != nil || b != nil) || !l.alike(elem, a, b) {
			return false
		}
	}
	return true
}

func elementsOf(x datum) []any {
	elems, _ := x.([]any)
	return elems
}

func orNull(x datum) datum {
	if !exists(x) {
		return nil
	}
	return x
}

// show writes a datum much as HCL would.
func show(x datum) string {
	var parts []string
	switch x := x.(type) {
	case nil:
		return "null"
	case unknownDatum:
		return "unknown"
	case noDatum:
		return "nothing"
	case anyDatum:
		return "Anything"
	case string, anyCase:
		return fmt.Sprintf("%q", x)
	case []any:
		for _, elem := range x {
			parts = append(parts, show(elem))
		}
		return "[" + strings.Join(parts, ", ") + "]"
	case Object:
		for _, key := range slices.Sorted(maps.Keys(x)) {
			parts = append(parts, key+" = "+show(x[key]))
		}
		return "{" + strings.Join(parts, ", ") + "}"
	}
	return fmt.Sprint(x)
}
