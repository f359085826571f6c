package input_test

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"github.com/tfvalue/tfvalue/internal/testing/draw"
	. "github.com/tfvalue/tfvalue/internal/testing/subject"
	"github.com/tfvalue/tfvalue/sdkv2"
)

// The oracle of Input has two sides. One says what the value is, as OrZero sees it.
// The other says where there must be a null, a zero or an unknown. Where the docs
// promise neither null nor zero, it takes both.

// The rules that a draw.Violation names.
const (
	ruleGet     = "OrZero is d.Get"
	ruleFault   = "d.Get's faults are left out"
	ruleExact   = "exact under NewServer"
	ruleNull    = "null"
	ruleZero    = "zero"
	ruleUnknown = "unknown"
	ruleKnown   = "known"
	ruleOneWay  = "one answer"
	ruleChange  = "changes"
	ruleError   = "no error"
)

type callback string

const (
	inCustomizeDiff callback = "CustomizeDiff"
	inSuppressFunc  callback = "DiffSuppressFunc"
	inCreate        callback = "Create"
	inRead          callback = "Read"
	inUpdate        callback = "Update"
	inDelete        callback = "Delete"
	inImporter      callback = "the importer"
	inUnitTest      callback = "TestResourceDataRaw"
)

// A request is what the host sent, as the test knows it. A value that the callback
// was not given, or cannot trust, is cty.NilVal.
type request struct {
	config, plan, state cty.Value
	isPlan              bool
}

// A moment is one point in one callback.
type moment struct {
	request
	d              sdkv2.Data
	callback       callback
	schema         draw.Schema
	underNewServer bool
	ignoresChanges bool
	written        map[string]written // by top-level name
}

// A written is what the callback has given an attribute.
type written struct {
	datum  datum
	native cty.Value
	exact  bool // by Set or SetNew, and not by the SDK's
}

// A place is one attribute or element, with what each side has there.
type place struct {
	path  string
	field draw.Field
	top   draw.Field
	inSet bool

	input  datum
	get    datum // d.Get
	config datum
	state  datum
	source datum // Terraform's own value: the plan, the state, or what was written
}

func (p place) String() string {
	return fmt.Sprintf("%s: Input has %s; d.Get %s; the configuration %s; the plan, state or write %s", p.path, show(p.input), show(p.get), show(p.config), show(p.source))
}

func (p place) breaks(rule string) error { return draw.Violation{Rule: rule, Detail: p.String()} }

func descend[Step int | string](p place, f draw.Field, step Step) place {
	p.path, p.field = fmt.Sprint(p.path, ".", step), f
	p.input, p.get, p.config, p.source = child(p.input, step), child(p.get, step), child(p.config, step), child(p.source, step)
	p.state = child(p.state, step)
	return p
}

// children returns the attributes of a block, or the elements of a list.
func (p place) children() (places []place) {
	if p.field.Kind == draw.List {
		for i := range elementsOf(p.input) {
			places = append(places, descend(p, elementOf(p.field), i))
		}
	} else if _, isKnown := p.input.(Object); isKnown && p.field.Kind == draw.Object {
		for _, inner := range p.field.Body {
			places = append(places, descend(p, inner, inner.Name))
		}
	}
	return places
}

func attributeOf(f draw.Field, v cty.Value) datum {
	if v == cty.NilVal || v.IsNull() {
		return noDatum{}
	}
	return datumOfCty(f, v.GetAttr(f.Name))
}

// sdkGet returns noDatum where d.Get panics, as it does on some nested sets.
func sdkGet(f draw.Field, get func() any) (x datum) {
	defer func() {
		if recover() != nil {
			x = noDatum{}
		}
	}()
	return datumOfGo(f, get())
}

// failsWithTheSDK reports whether Input fails on an attribute on which d.Get panics.
func (m moment) failsWithTheSDK() bool {
	return slices.ContainsFunc(m.schema, func(f draw.Field) bool {
		_, err := readInput(m.d, f)
		return err != nil && !exists(sdkGet(f, func() any { return m.d.Get(f.Name) }))
	})
}

func (m moment) isPlanning() bool {
	return m.callback == inCustomizeDiff || m.callback == inSuppressFunc
}

// isExact reports whether Input has what NewServer adds.
func (m moment) isExact() bool { return m.underNewServer && m.callback != inSuppressFunc }

func (m moment) isCreating() bool { return m.d.Id() == "" || m.callback == inCreate }

func (m moment) wrote(f draw.Field) bool {
	_, ok := m.written[f.Name]
	return ok
}

// ownValue returns what Input reads unless something has made d differ.
func (m moment) ownValue() cty.Value {
	switch m.callback {
	case inCreate, inUpdate:
		return m.plan
	case inRead, inDelete:
		return m.state
	}
	return cty.NilVal
}

func (m moment) placeOf(f draw.Field, input cty.Value) place {
	p := place{path: f.Name, field: f, top: f, input: datumOfCty(f, input), config: attributeOf(f, m.config), source: attributeOf(f, m.ownValue())}
	p.state = attributeOf(f, m.state)
	p.get = sdkGet(f, func() any { return m.d.Get(f.Name) })
	if w, ok := m.written[f.Name]; ok {
		p.source = w.datum
	}
	return p
}

// checkInput judges what read gives for each attribute.
func (m moment) checkInput(read func(sdkv2.Data, draw.Field) (cty.Value, error)) error {
	for _, f := range m.schema {
		if f.Has(draw.Native) && !m.isExact() {
			continue
		}
		input, err := read(m.d, f)
		if err != nil {
			return draw.Violation{Rule: ruleError, Detail: err.Error()}
		}
		if f.Has(draw.Native) {
			err = m.checkNative(f, input)
		} else {
			p := m.placeOf(f, input)
			if err = cmp.Or(m.checkValue(p), m.checkPresence(p)); err != nil {
				err = fmt.Errorf("%w\nin %s", err, p)
			}
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func readInput(d sdkv2.Data, f draw.Field) (cty.Value, error) {
	v, err := sdkv2.Input(d).At(f.Name)
	if err != nil {
		return cty.NilVal, err
	}
	return v.Cty()
}

func (m moment) checkNative(f draw.Field, input cty.Value) error {
	wanted := m.ownValue()
	if m.callback == inCustomizeDiff && m.isCreating() && !f.Holds(draw.Computed|draw.Output) {
		wanted = m.config
	}
	if w, ok := m.written[f.Name]; ok {
		wanted = w.native
	} else if wanted == cty.NilVal {
		return nil
	} else if wanted = wanted.GetAttr(f.Name); !m.isPlanning() {
		wanted = cty.UnknownAsNull(wanted)
	}
	if got, wanted := dataOf(input), dataOf(wanted); got != wanted {
		return draw.Violation{Rule: ruleExact, Detail: fmt.Sprintf("%s: Input has %s, want %s", f.Name, got, wanted)}
	}
	return nil
}

// dataOf writes a value without its type, since Set keeps Terraform's type for the
// same data.
func dataOf(v cty.Value) string {
	switch {
	case !v.IsKnown():
		return "unknown"
	case v.IsNull():
		return "null"
	case v.Type() == cty.Number:
		n, _ := v.AsBigFloat().Float64()
		return fmt.Sprint(n)
	case v.Type().IsPrimitiveType():
		return v.GoString()
	}
	var parts []string
	for key, elem := range v.Elements() {
		label := ""
		if v.Type().IsMapType() && elem.IsNull() {
			continue // nor does Set tell a null entry from none
		}
		if v.Type().IsMapType() || v.Type().IsObjectType() {
			label = key.AsString() + " = "
		}
		parts = append(parts, label+dataOf(elem))
	}
	if v.Type().IsSetType() {
		slices.Sort(parts)
	}
	return "(" + strings.Join(parts, ", ") + ")"
}

// checkValue is the first side of the oracle.
func (m moment) checkValue(p place) error {
	isSource := exists(p.source) && loosely.alike(p.field, p.input, patternOfPlan(p.field, p.source))
	isConfigured := exists(p.config) && loosely.alike(p.field, p.input, patternOfConfig(p.field, p.config))
	isGet := !exists(p.get) || loosely.alike(p.field, p.input, p.get)
	hasSameShapeAsGet := p.field.Kind == draw.Object || p.field.Kind == draw.List && len(elementsOf(p.input)) == len(elementsOf(p.get))

	switch {
	case m.mustBeExact(p) && !isSource:
		return p.breaks(ruleExact)
	case m.mustBeExact(p):
		return nil
	case p.field.Kind == draw.Set && exists(p.source) && !m.wrote(p.top) && !isSource && !isConfigured:
		return p.breaks(ruleFault)
	case p.field.Body != nil && hasSameShapeAsGet:
		for _, inner := range p.children() {
			if err := m.checkValue(inner); err != nil {
				return err
			}
		}
		return nil
	case isGet, m.mayDifferFromGet(p) && (isSource || isConfigured):
		return nil
	case m.mayKeepPriorValue(p), m.keepsBlockOverDefault(p), isGetWithoutGhosts(p):
		return nil
	}
	return p.breaks(ruleGet)
}

func (m moment) mustBeExact(p place) bool {
	byTheSDK := m.wrote(p.top) && !m.written[p.top.Name].exact
	sdkMayRewrite := p.field.Holds(draw.Computed | draw.Output | draw.Default | draw.ZeroDefault | draw.CustomHash)
	return m.isExact() && p.field.Has(draw.Nullable) && exists(p.source) && !byTheSDK && !sdkMayRewrite
}

// mayKeepPriorValue is for a change that the plan may hold back, so that Input has the
// state while d.Get has the configuration.
func (m moment) mayKeepPriorValue(p place) bool {
	if m.callback != inCustomizeDiff || !p.field.Holds(draw.DiffSuppress) || p.field.Kind.IsScalar() {
		return false
	}
	return loosely.alike(p.field, p.input, patternOfConfig(p.field, p.get))
}

// keepsBlockOverDefault is for a field of a Computed block that is left out. The plan keeps
// the stored block, and d.Get has the field's default.
func (m moment) keepsBlockOverDefault(p place) bool {
	return m.isPlanning() && !exists(p.config) && p.field.Has(draw.Default|draw.ZeroDefault) && exists(p.state) && loosely.alike(p.field, p.input, p.state)
}

// isGetWithoutGhosts reports whether Input has as many elements as are configured, and d.Get
// has those and more.
func isGetWithoutGhosts(p place) bool {
	elem, got := elementsOf(p.input), elementsOf(p.get)
	if p.field.Kind != draw.Set || len(elem) != len(elementsOf(p.config)) || len(got) <= len(elem) {
		return false
	}
	return loosely.areAmong(elementOf(p.field), elem, got)
}

// mayDifferFromGet reports whether d.Get has one of its faults here, or cannot say
// what Input can.
func (m moment) mayDifferFromGet(p place) bool {
	switch {
	case m.underNewServer && p.field.Holds(draw.Nullable):
		return true
	case m.callback == inDelete && p.field.Holds(draw.StateFunc):
		return true // in a replacement, d.Get has the next object's value
	case m.isPlanning() && (holdsDatum(p.config, isUnknown) || p.field.Holds(draw.DiffSuppress)):
		return true
	}
	return isMisread(p.field) || holdsDatum(p.source, hasOddKey) || holdsDatum(p.config, hasOddKey)
}

// isMisread reports whether f holds what the SDK's flat maps garble: a set, or a
// collection directly inside a list.
func isMisread(f draw.Field) bool {
	return f.Kind == draw.Set || f.Elem != nil && f.Elem.Elem != nil || slices.ContainsFunc(f.Body, isMisread)
}

// hasOddKey reports whether x is a map with a key that the SDK takes for a path or a
// length.
func hasOddKey(x datum) bool {
	entries, _ := x.(Object)
	for key := range entries {
		if key == "" || strings.ContainsAny(key, ".%#") {
			return true
		}
	}
	return false
}
