package bind

import (
	"maps"
	"reflect"
	"slices"
	"sync"

	"github.com/tfvalue/tfvalue/internal/tree"
)

// Options are a caller's convert.Options. The zero Options are none.
type Options struct {
	rules *rules
	vias  *vias
}

// rules are all that a plan depends on. Equal contents share one *rules, so it can be part
// of the key of a plan although callers write their options anew for each call.
type rules struct {
	names    map[string]string // attributes, by the name of a field
	omitted  []string          // the fields of OmitsZero
	omitsAll bool
	via      []viaTypes
	next     *rules // with the same hash
}

type viaTypes struct{ through, field reflect.Type }

// vias are the functions of each Via, in the order of rules.via. They may be closures that
// differ from call to call, so no plan holds them.
type vias []converter

// A converter takes a Go type to the one that it goes through, and back. The destination
// is addressable and zero.
type converter struct {
	toField   func(through, field reflect.Value) error
	fromField func(field, through reflect.Value) error
}

// A Rule is an option other than Names.
type Rule struct {
	types     viaTypes
	converter converter
	omitted   []string
}

func (r Rule) rule() Rule { return r }

// A Ruler is a type that embeds a Rule.
type Ruler interface{ rule() Rule }

// Via is convert.Via.
func Via[A, F any](to func(A) (F, error), from func(F) (A, error)) Rule {
	return Rule{
		types:     viaTypes{reflect.TypeFor[A](), reflect.TypeFor[F]()},
		converter: converter{reflected(to), reflected(from)},
	}
}

func reflected[In, Out any](f func(In) (Out, error)) func(src, dst reflect.Value) error {
	return func(src, dst reflect.Value) (err error) {
		if f == nil {
			return errNoFunction
		}
		in, _ := reflect.TypeAssert[In](src)
		*dst.Addr().Interface().(*Out), err = f(in)
		return err
	}
}

// OmitsZero is convert.OmitsZero.
func OmitsZero(fields []string) Rule { return Rule{omitted: slices.Clone(fields)} }

// OptionsOf reads a list of convert.Option, of which N is convert.Names and R the others. It
// keeps none of the maps. Of two entries for one field, the later wins.
func OptionsOf[N ~map[string]string, R Ruler, O any](options []O) Options {
	if len(options) == 0 {
		return Options{}
	}
	var (
		omitted    = make([]string, 0, 8)
		via        = make([]viaTypes, 0, 4)
		omitsAll   bool
		names      map[string]string
		converters vias
	)
	for _, option := range options {
		switch option := any(option).(type) {
		case N:
			names = withNames(names, option)
		case R:
			r := option.rule()
			if r.types.field != nil {
				via, converters = append(via, r.types), append(converters, r.converter)
			} else {
				omitted, omitsAll = append(omitted, r.omitted...), omitsAll || len(r.omitted) == 0
			}
		}
	}
	o := Options{rules: intern(names, omitted, omitsAll, via)}
	if converters != nil {
		o.vias = new(converters)
	}
	return o
}

func withNames(names, more map[string]string) map[string]string {
	if len(names) == 0 {
		return more
	}
	merged := make(map[string]string, len(names)+len(more))
	maps.Copy(merged, names)
	maps.Copy(merged, more)
	return merged
}

// allRules lives as long as the process, as the plans do. It has an entry for each
// distinct list of options that the program spells out.
var allRules sync.Map // hash to *rules

func intern(names map[string]string, omitted []string, omitsAll bool, via []viaTypes) *rules {
	hash := uint64(len(omitted)<<8 + len(via))
	for field, attribute := range names {
		hash += tree.HashText(field) * (tree.HashText(attribute) | 1) // a sum, since maps have no order
	}
	for {
		entry, _ := allRules.Load(hash)
		first, _ := entry.(*rules)
		for r := first; r != nil; r = r.next {
			if maps.Equal(r.names, names) && slices.Equal(r.omitted, omitted) && r.omitsAll == omitsAll && slices.Equal(r.via, via) {
				return r
			}
		}
		// The Clone functions would move the caller's values to the heap.
		added := &rules{names: make(map[string]string, len(names)), omitsAll: omitsAll, next: first}
		maps.Copy(added.names, names)
		added.omitted, added.via = append(added.omitted, omitted...), append(added.via, via...)
		if first == nil {
			allRules.LoadOrStore(hash, added)
		} else {
			allRules.CompareAndSwap(hash, first, added)
		}
	}
}

// entry returns what Names has for the first of these names that it knows.
func (r *rules) entry(names ...string) (attribute string, ok bool) {
	if r == nil {
		return "", false
	}
	for _, name := range names {
		if attribute, ok = r.names[name]; ok && name != "" {
			return attribute, true
		}
	}
	return "", false
}

// leavesOut reports whether Names has {name: ""}.
func (r *rules) leavesOut(name string) bool {
	attribute, ok := r.entry(name)
	return ok && attribute == ""
}

// needsNoField reports whether an attribute is one that the SDK adds, or that Names leaves out.
func (r *rules) needsNoField(attribute string) bool {
	return attribute == "id" || attribute == "timeouts" || r.leavesOut(attribute)
}

// omitsZero reports whether OmitsZero holds for a field that goes by these names.
func (r *rules) omitsZero(names ...string) bool {
	return r != nil && (r.omitsAll || slices.ContainsFunc(names, func(name string) bool { return slices.Contains(r.omitted, name) }))
}
