package fast

// What sets.go needs to know of one block: its hash, and its pattern of nulls and zeros.

import (
	"errors"
	"reflect"
	"slices"
	"strings"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfvalue/tfvalue/internal/sdk/sdkdata"
	"github.com/tfvalue/tfvalue/internal/shape"
	"github.com/tfvalue/tfvalue/internal/tree"
)

var errUnusualBlock = errors.New("the SDK may not read a block as it is written")

// hashOf returns the SDK's hash of a block of the set s. A configured block has its defaults.
func hashOf(s *schema.Schema, block tree.Value, isConfigured bool) (_ int, ok bool) {
	read, ok := element(s.Elem, block, isConfigured)
	if !ok {
		return 0, false
	}
	hash := schema.HashResource(s.Elem.(*schema.Resource))(read)
	return max(hash, -hash), true // the SDK drops the sign
}

// element returns an element of a list or set as d.Get has it. It refuses one with nothing in
// it, which the SDK reads sometimes as nil and sometimes not.
func element(elem any, v tree.Value, isConfigured bool) (_ any, ok bool) {
	if s, isSchema := elem.(*schema.Schema); isSchema && s.StateFunc == nil && v.Kind().IsPrimitive() && !isLost(v) {
		return asRead(s, v, isConfigured)
	}
	r, isBlock := elem.(*schema.Resource)
	if !isBlock || !slices.ContainsFunc(v.Children(), func(attr tree.Value) bool { return !isLost(attr) }) {
		return nil, false
	}
	fields, attrs := r.SchemaMap(), make(map[string]any, v.Len())
	for i := range v.Len() {
		if attrs[v.Key(i)], ok = asRead(fields[v.Key(i)], v.Child(i), isConfigured); !ok {
			return nil, false
		}
	}
	return attrs, true
}

// isLost reports whether the SDK may keep no trace of v. It does of false and 0.
func isLost(v tree.Value) bool {
	return v.State() == tree.Null || sdkdata.IsBlank(v) && v.Kind() != shape.Bool && v.Kind() != shape.Number
}

// asRead returns v as d.Get has it, unless there is anything unusual in it.
func asRead(s *schema.Schema, v tree.Value, isConfigured bool) (_ any, ok bool) {
	switch {
	case mayHoldAnything(v):
		return nil, false
	case v.State() == tree.Null && isConfigured:
		preset, err := s.DefaultValue()
		if preset != nil || err != nil {
			return preset, err == nil && v.Kind().IsPrimitive() && reflect.TypeOf(preset) == reflect.TypeOf(s.ZeroValue())
		}
		return s.ZeroValue(), true
	case sdkdata.IsBlank(v):
		return s.ZeroValue(), true
	}
	switch s.Type {
	case schema.TypeBool:
		return v.Bool(), true
	case schema.TypeInt:
		i, isWhole := v.Int64()
		return int(i), isWhole && int64(int(i)) == i
	case schema.TypeFloat:
		f := v.Number().Nearest()
		return f, f != 0
	case schema.TypeString:
		return v.Text(), !sdkdata.ReadsAsUnknown(v.Text())
	case schema.TypeMap:
		entries := make(map[string]any, v.Len())
		for i, entry := range v.Children() {
			key := v.Key(i)
			if entry.Kind() != shape.String || entry.State() != tree.Known || isLost(entry) || sdkdata.ReadsAsUnknown(entry.Text()) || key == "" || strings.ContainsAny(key, ".%#") {
				return nil, false
			}
			entries[key] = entry.Text()
		}
		return entries, true
	}
	elems := make([]any, v.Len())
	for i := range elems {
		if elems[i], ok = element(s.Elem, v.Child(i), isConfigured); !ok {
			return nil, false
		}
	}
	if s.Type == schema.TypeList {
		return elems, true
	}
	set := schema.NewSet(s.ZeroValue().(*schema.Set).F, elems)
	return set, set.Len() == len(elems)
}

// appendPattern appends where the two sides have null, a zero or something else. It fails if they
// differ to the SDK, or if the SDK would change a value on its way through.
func appendPattern(pattern []byte, declared any, p pair) (_ []byte, ok bool) {
	s, _ := declared.(*schema.Schema)
	pattern = append(pattern, mark(p.prior), mark(p.proposed))
	switch kind := p.prior.Kind(); {
	case kind.IsPrimitive():
		before, _ := asRead(s, p.prior, false)
		after, _ := asRead(s, p.proposed, true)
		return pattern, before == after && survivesText(s, p.prior) && survivesText(s, p.proposed)
	case mayHoldAnything(p.prior) || p.prior.Len() != p.proposed.Len():
		return nil, false
	case kind == shape.Map:
		return append(append(pattern, strings.Repeat("e", p.prior.Len())...), ')'), p.prior.Len() == 0 || tree.Equal(p.prior, p.proposed)
	case kind == shape.Set && p.prior.Len() > 0:
		// Its elements have no position by which to follow the sample's, so it must stay whole.
		if !p.prior.Shape().Elem.Kind.IsPrimitive() || !tree.Equal(p.prior, p.proposed) {
			return nil, false
		}
		p.proposed = p.prior
	}
	for i := range p.prior.Len() {
		var child any
		if r, isBlock := declared.(*schema.Resource); isBlock {
			child = r.SchemaMap()[p.prior.Key(i)]
		} else {
			child = s.Elem
		}
		if pattern, ok = appendPattern(pattern, child, p.child(i)); !ok {
			return nil, false
		}
	}
	return append(pattern, ')'), true
}

func mark(v tree.Value) byte {
	switch {
	case v.State() == tree.Null:
		return 'n'
	case sdkdata.IsBlank(v):
		return 'z'
	}
	return 'v'
}

// survivesText is false for a float such as 0.30000000000000001, which comes back as 0.3.
func survivesText(s *schema.Schema, v tree.Value) bool {
	if s.Type != schema.TypeFloat || v.State() != tree.Known {
		return true
	}
	n, err := roundedNumber(string(v.Number().AppendText(nil)))
	return err == nil && n == v.Number()
}

func hasPositions(v tree.Value) bool {
	return v.State() == tree.Known && (v.Kind() == shape.Object || v.Kind() == shape.List)
}
