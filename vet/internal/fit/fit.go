// Package fit has the rules by which package convert fits a Go type to an attribute.
// The library applies them by reflection; both are tested against one table of cases.
package fit

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/tfvalue/tfvalue/vet/internal/ir"
	"github.com/tfvalue/tfvalue/vet/internal/model"
)

// Rules are the direction of a conversion, and its options.
type Rules struct {
	Reads bool // it is To or Decode, and not Set or SetAll
	Names map[string]string
	Vias  []Via
}

// A Via takes each Field through a Through.
type Via struct{ Through, Field *ir.Type }

// A Result is how a Go type fits an attribute. Its paths have no indexes.
type Result struct {
	Misfits []Misfit
	Fields  map[string]string // the Go name of the field for each path that has one
	Whole   []string          // the paths whose parts go to no field of their own

	// Spellings has each name of a field or an attribute that an option could mean.
	// If Unsure, what is in an interface may have more.
	Spellings map[string]bool
	Unsure    bool
}

// A Misfit is wrong for every value of the Go type.
type Misfit struct {
	Kind Kind
	Path string
	Text string // empty for WrongType, unless a field cannot be reached

	Type *ir.Type    // that does not fit
	Attr *model.Attr // this
}

// A Kind is a kind of Misfit.
type Kind string

// The kinds.
const (
	Unmatched Kind = "unmatched"
	Ambiguous Kind = "ambiguous"
	WrongType Kind = "type"
)

// Check fits t to attr, which is at path.
func (r Rules) Check(t *ir.Type, attr *model.Attr, path string) *Result {
	c := r.newChecker()
	c.fit(t, attr, path, plain)
	return c.Result
}

type checker struct {
	Rules
	*Result
}

func (r Rules) newChecker() checker {
	return checker{r, &Result{Fields: make(map[string]string), Spellings: make(map[string]bool)}}
}

// A mode is what holds for one type, and not for those inside it.
type mode uint8

const (
	plain   mode = iota
	coerced      // a string and another scalar convert: under ",string", and for the id
	through      // it is the A of a Via, and goes through no other
)

func (c checker) fit(t *ir.Type, attr *model.Attr, path string, m mode) {
	if via := c.fittingVia(t, attr, m); via != nil {
		c.fit(via.Through, attr, path, through)
		return
	}
	isSequence := attr.Kind == model.List || attr.Kind == model.Set
	switch {
	case t.HasMethods && c.Reads:
		c.misfit(t, attr, path)
	case t.Kind == ir.Open, attr.Kind == model.Unknown, c.goesThroughJSON(t, attr):
		c.Whole = append(c.Whole, path)
		c.Unsure = c.Unsure || !attr.Kind.IsScalar() && (attr.Elem == nil || !attr.Elem.Kind.IsScalar())
	case t.Kind == ir.SDKSet && isSequence && !c.Reads:
		c.Whole = append(c.Whole, path)
	case attr.Kind.IsScalar():
		if !c.scalarFits(t, attr, m) {
			c.misfit(t, attr, path)
		}
	case t.Kind == ir.Record && attr.Kind == model.Object:
		c.fields(t, attr, path)
	case t.Kind == ir.Record && isSequence && !attr.Elem.Kind.IsScalar():
		c.fit(t, attr.Elem, path, through)
	case c.isSlice(t) && isSequence, c.isMap(t) && attr.Kind == model.Map:
		c.elements(t, attr, path)
	case c.isMap(t) && attr.Kind == model.Object:
		c.Whole = append(c.Whole, path)
		// A map that is written need not name every attribute.
		for _, name := range slices.Sorted(maps.Keys(attr.Attrs)) {
			if c.Reads && !attr.Attrs[name].Maybe {
				c.fit(t.Elem, attr.Attrs[name], below(path, name), plain)
			}
		}
	default:
		c.misfit(t, attr, path)
	}
}

func below(path, name string) string { return strings.TrimPrefix(path+"."+name, ".") }

func (c checker) misfit(t *ir.Type, attr *model.Attr, path string) {
	c.Misfits = append(c.Misfits, Misfit{Kind: WrongType, Path: path, Type: t, Attr: attr})
}

func (c checker) fail(kind Kind, path, format string, args ...any) {
	c.Misfits = append(c.Misfits, Misfit{Kind: kind, Path: path, Text: fmt.Sprintf(format, args...)})
}

func (c checker) elements(t *ir.Type, attr *model.Attr, path string) {
	before := len(c.Misfits)
	c.fit(t.Elem, attr.Elem, path, plain)
	// Providers clear a list of any type with an empty []string.
	if !c.Reads && len(c.Misfits) > before && c.Misfits[before].Type == t.Elem && !t.Elem.Pointer {
		c.Misfits = c.Misfits[:before]
	}
}

func (c checker) fields(t *ir.Type, block *model.Attr, path string) {
	m := c.match(t, block, path)
	c.Misfits = append(c.Misfits, m.Misfits...)
	maps.Copy(c.Spellings, m.Spellings)
	c.Unsure = c.Unsure || m.Unsure
	if m.Unsure || m.hasRest || c.Reads && len(m.Misfits) > 0 {
		c.Whole = append(c.Whole, path)
	}
	for _, f := range m.matched {
		inner := below(path, f.attribute)
		c.Fields[inner] = f.Name
		if f.isQuoted() || f.attribute == "id" && f.Type.Kind == ir.Integer {
			c.fit(f.Type, block.Attrs[f.attribute], inner, coerced)
		} else {
			c.fit(f.Type, block.Attrs[f.attribute], inner, plain)
		}
	}
}

// fittingVia returns the last Via of t whose A fits attr.
func (c checker) fittingVia(t *ir.Type, attr *model.Attr, m mode) *Via {
	for _, via := range slices.Backward(c.Vias) {
		if m == through || via.Field.Exact != t.Exact && via.Field.Exact != t.Bare {
			continue
		}
		trial := c.newChecker()
		if trial.fit(via.Through, attr, "", through); trial.Misfits == nil {
			return &via
		}
	}
	return nil
}

func (c checker) scalarFits(t *ir.Type, attr *model.Attr, m mode) bool {
	isNumber := t.Kind == ir.Integer || t.Kind == ir.Float
	if m == coerced && (attr.Kind == model.String && (isNumber || t.Kind == ir.Bool) || t.Kind == ir.Text) {
		return true
	}
	switch attr.Kind {
	case model.Bool:
		return t.Kind == ir.Bool
	case model.String:
		return t.Kind == ir.Text || c.Reads && t.ReadsText || !c.Reads && t.WritesText
	}
	return isNumber || slices.Contains(bigNumbers, t.Bare)
}

var bigNumbers = []string{"math/big.Int", "math/big.Float", ir.JSONNumber}

// goesThroughJSON reports whether t may fit attr by its JSON, of which nothing is
// known. Google's structs have a MarshalJSON for other ends, and go by their fields.
func (c checker) goesThroughJSON(t *ir.Type, attr *model.Attr) bool {
	speaks := c.Reads && t.ReadsJSON || !c.Reads && t.WritesJSON
	isSequence := attr.Kind == model.List || attr.Kind == model.Set
	switch {
	case !speaks || t.Bare == "time.Time" || slices.Contains(bigNumbers, t.Bare):
		return false
	case t.Bare == rawJSON:
		return true
	case t.Kind == ir.Record && attr.Kind == model.Object:
		return !c.hasFieldsFor(t, attr)
	case t.Kind == ir.Record && isSequence && attr.HoldsBlocks():
		return !c.hasFieldsFor(t, attr.Elem)
	}
	isCollection := c.isSlice(t) && isSequence || c.isMap(t) && (attr.Kind == model.Map || attr.Kind == model.Object)
	return !isCollection
}

const rawJSON = "encoding/json/jsontext.Value"

// hasFieldsFor tells a client's struct from a wrapper around one.
func (c checker) hasFieldsFor(t *ir.Type, block *model.Attr) bool {
	m := c.match(t, block, "")
	return hasTag(t, jsonTag) || hasTag(t, ctyTag) || m.Misfits == nil && len(m.matched) > 0
}

func (c checker) isSlice(t *ir.Type) bool {
	return t.Kind == ir.Slice || t.Kind == ir.Array && !c.Reads
}

func (c checker) isMap(t *ir.Type) bool {
	return t.Kind == ir.Dictionary && (t.Key == ir.Text || !c.Reads && t.Key != ir.Bool)
}
