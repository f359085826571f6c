package native

import (
	"slices"
	"strconv"

	"github.com/tfvalue/tfvalue/internal/number"
	"github.com/tfvalue/tfvalue/internal/sdk/sdkdata"
	"github.com/tfvalue/tfvalue/internal/shape"
	"github.com/tfvalue/tfvalue/internal/tree"
)

// A likeness says how two values may differ and still count as one. Each includes those
// before it.
type likeness uint8

const (
	// sameJSON ignores the types of containers and nulls. An API does not say whether
	// its array is a list, a set or a tuple.
	sameJSON likeness = iota
	// echoed also allows for what a trip through an API does: it leaves out nulls, and
	// rounds decimals to a float64.
	echoed
	// nullOrZero also takes null for false, 0, "" or empty.
	nullOrZero
)

// Same reports whether a, which is configured or planned, has the same data as b, whatever
// their types.
func Same(a, b tree.Value) bool { return sameJSON.holds(a, b) }

func (l likeness) holds(a, b tree.Value) bool { return l.mayHold(a, b) && tree.IsWhollyKnown(a) }

// mayHold reports whether a may be like b once its unknowns are known.
func (l likeness) mayHold(a, b tree.Value) bool {
	a, b = a.Flat(), b.Flat()
	switch {
	case a.State() == tree.Unknown, tree.Equal(a, b):
		return true
	case a.State() != tree.Known || b.State() != tree.Known:
		bothNull := a.State() == tree.Null && b.State() == tree.Null
		return bothNull || l == nullOrZero && isBlank(a) && isBlank(b)
	case a.Kind().IsMapping() && b.Kind().IsMapping():
		return l.mayHoldByKey(a, b)
	case a.Kind().IsSequence() && b.Kind().IsSequence():
		return l.mayHoldByElement(a, b)
	}
	return l >= echoed && isRounded(a, b)
}

// isBlank also takes {}, which in a dynamic value is an object and not an empty map.
func isBlank(v tree.Value) bool {
	return sdkdata.IsBlank(v) || v.State() == tree.Known && v.Kind().IsContainer() && v.Len() == 0
}

// isRounded reports whether b is the float64 nearest to the number a.
func isRounded(a, b tree.Value) bool {
	return a.Kind() == shape.Number && b.Kind() == shape.Number && mayBeRounded(b.Number()) && sdkdata.LooselyEqual(a, b)
}

// mayBeRounded reports whether n is a float64, or the decimal that one is saved as.
func mayBeRounded(n number.Number) bool {
	nearest := n.Nearest()
	return n.Form != number.Decimal ||
		n.Text == strconv.FormatFloat(nearest, 'f', -1, 64) || n.Text == strconv.FormatFloat(nearest, 'f', 0, 64)
}

// holdsUnrounded reports whether v has a number with more digits than a float64.
func holdsUnrounded(v tree.Value) bool {
	if v.State() == tree.Known && v.Kind() == shape.Number {
		return !mayBeRounded(v.Number())
	}
	return slices.ContainsFunc(v.Children(), holdsUnrounded)
}

func (l likeness) mayHoldByKey(a, b tree.Value) bool {
	if l >= echoed {
		// An attribute that is null on one side may be missing on the other.
		return covers(a, b, l.mayHold) && covers(b, a, func(_, _ tree.Value) bool { return true })
	}
	if a.Len() != b.Len() {
		return false
	}
	for i := range a.Len() {
		if a.Key(i) != b.Key(i) || !l.mayHold(a.Child(i), b.Child(i)) {
			return false
		}
	}
	return true
}

// covers reports whether each entry of a that may not be null has one in b that it matches.
func covers(a, b tree.Value, matches func(a, b tree.Value) bool) bool {
	for i := range a.Len() {
		j, found := sdkdata.FindKey(b, a.Key(i))
		if found && !matches(a.Child(i), b.Child(j)) || !found && a.Child(i).State() == tree.Known {
			return false
		}
	}
	return true
}

func (l likeness) mayHoldByElement(a, b tree.Value) bool {
	// A set of the user's fits a list from the API in any order. But an edit from
	// toset(["a", "b"]) to ["b", "a"] asks for an order that the API was not sent.
	unordered := a.Kind() == shape.Set
	switch {
	case unordered && !tree.IsWhollyKnown(a):
		return a.Len() >= b.Len() // elements may merge
	case a.Len() != b.Len():
		return false
	case slices.EqualFunc(a.Children(), b.Children(), l.mayHold):
		return true
	case !unordered:
		return false
	}
	free := make(map[string][]tree.Value)
	for _, elem := range b.Children() {
		key := sdkdata.LooseKey(elem)
		free[key] = append(free[key], elem)
	}
	for _, elem := range a.Children() {
		key := sdkdata.LooseKey(elem)
		i := slices.IndexFunc(free[key], func(other tree.Value) bool { return l.mayHold(elem, other) })
		if i < 0 {
			return false
		}
		free[key] = slices.Delete(free[key], i, i+1)
	}
	return true
}
