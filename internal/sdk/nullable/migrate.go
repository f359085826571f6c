package nullable

// Earlier releases kept other records, of the places that cannot be changed in place. Each becomes
// a note for the top-level attributes in which the state is still what it describes.

import (
	"slices"
	"strings"

	"github.com/tfvalue/tfvalue/internal/sdk/sdkdata"
	"github.com/tfvalue/tfvalue/internal/shape"
	"github.com/tfvalue/tfvalue/internal/tree"
)

// recordV1 lists the paths on which state had null and zero as configured, and counts the zeros
// that were stored on each:
//
//	{"exact": ["advertise", "route.advertise"], "zeros": {"advertise": 1}}
type recordV1 struct {
	Exact []string       `json:"exact"`
	Zeros map[string]int `json:"zeros"`
}

func (old *recordV1) migrate(attributes []*sdkdata.Field, state tree.Value) (r Record) {
	for _, f := range attributes {
		stored := state.Attr(f.Name)
		switch isExact := slices.Contains(old.Exact, f.Name); {
		case f.Is(sdkdata.Native) && isExact && !f.Is(sdkdata.ForcesReplace):
			r.Native = append(r.Native, f.Name)
		case f.Is(sdkdata.Native) && isExact, !f.Is(sdkdata.Native) && f.Holds(sdkdata.ForcesReplace) && old.describes(f, []tree.Value{stored}):
			r.Note(f, stored)
		}
	}
	return r
}

// describes takes all the values of f, in every block. More zeros than were counted were put
// there by something else, such as a rolled-back provider.
func (old *recordV1) describes(f *sdkdata.Field, values []tree.Value) bool {
	if !f.Holds(sdkdata.ForcesReplace) {
		return true
	}
	zeros, below := 0, make(map[*sdkdata.Field][]tree.Value)
	for _, v := range values {
		if sdkdata.IsZero(v) {
			zeros++
		}
		for i, child := range v.Children() {
			below[f.Child(i)] = append(below[f.Child(i)], child)
		}
	}
	for inner, values := range below {
		if !old.describes(inner, values) {
			return false
		}
	}
	return !f.Is(sdkdata.Nullable) || slices.Contains(old.Exact, f.Path()) && zeros <= old.Zeros[f.Path()]
}

// recordV2 outlines the configuration that was last applied, at each address that cannot be
// changed in place, and at each set above one:
//
//	{"configured": {"hop.0.flag": "z", "route": "((n)(v))", "route.0.flag": "n", "route.1.flag": "v"}, "native": ["labels"]}
type recordV2 struct {
	Configured map[string]string `json:"configured"`
	Native     []string          `json:"native"`
}

func (old *recordV2) migrate(attributes []*sdkdata.Field, state tree.Value) Record {
	r := Record{Native: old.Native}
	for _, f := range attributes {
		if stored := state.Attr(f.Name); f.Holds(sdkdata.ForcesReplace) && old.describes(f, f.Name, stored) {
			r.Note(f, stored)
		}
	}
	return r
}

func (old *recordV2) describes(f *sdkdata.Field, address string, v tree.Value) bool {
	if configured, ok := old.Configured[address]; ok {
		rest, fits := cutOutlineV2(configured, f, v)
		return fits && rest == ""
	}
	for i := range v.Len() {
		if child := f.Child(i); child.Holds(sdkdata.ForcesReplace) && !old.describes(child, sdkdata.ChildKey(address, child, i), v.Child(i)) {
			return false
		}
	}
	return !f.Is(sdkdata.ForcesReplace | sdkdata.Set)
}

// cutOutlineV2 reports whether text starts with the outline of a configuration that may have led
// to v, and returns the rest. There, a Computed attribute that was left out is n whatever became
// of it, and the blocks of a set are in the order of their content.
func cutOutlineV2(text string, f *sdkdata.Field, v tree.Value) (rest string, fits bool) {
	if f.Is(sdkdata.Computed) && strings.HasPrefix(text, "n") {
		return text[1:], true
	}
	if own := outline(f, v); len(own) == 1 {
		return strings.CutPrefix(text, own)
	}
	children := v.Children()
	if v.Kind() == shape.Set {
		rank := func(elem tree.Value) string {
			return sdkdata.LooseKey(sdkdata.Without(sdkdata.Computed, f.Child(0), elem)) + outline(nil, elem)
		}
		slices.SortFunc(children, func(a, b tree.Value) int { return strings.Compare(rank(a), rank(b)) })
	}
	rest, fits = strings.CutPrefix(text, "(")
	for i, child := range children {
		if fits && isOutlined(f.Child(i)) {
			rest, fits = cutOutlineV2(rest, f.Child(i), child)
		}
	}
	rest, closed := strings.CutPrefix(rest, ")")
	return rest, fits && closed
}
