package sdkv2

import (
	"fmt"
	"math"
	"strconv"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfvalue/tfvalue/internal/number"
	"github.com/tfvalue/tfvalue/internal/paths"
	"github.com/tfvalue/tfvalue/internal/shape"
	"github.com/tfvalue/tfvalue/internal/tree"
)

// unknownText is what the SDK puts in place of a value that is not known.
const unknownText = "74D93920-ED26-11E3-AC10-0800200C9A66"

// scalarFromSDK reads a primitive as d.Get returns it.
func scalarFromSDK(got any) (s tree.Scalar, ok bool) {
	switch got := got.(type) {
	case string:
		if got == unknownText {
			return tree.Scalar{Kind: shape.String, State: tree.Unknown}, true
		}
		return tree.StringScalar(got), true
	case bool:
		return tree.BoolScalar(got), true
	case int:
		return tree.NumberScalar(number.FromInt(int64(got))), true
	case float64:
		n, err := number.FromFloat(got)
		return tree.NumberScalar(n), err == nil
	}
	return s, false
}

// fromSDK returns what d.Get returned as a value of shape s, with null for nil.
func fromSDK(got any, s *shape.Shape) tree.Value {
	b := tree.NewBuilder("")
	if err := putSDK(b, 0, got, s); err != nil {
		b.Discard()
		return tree.Failed(err)
	}
	return b.Finish(s)
}

func putSDK(b *tree.Builder, slot int, got any, s *shape.Shape) error {
	if set, ok := got.(*schema.Set); ok {
		got = set.List()
	}
	elems, isList := got.([]any)
	byKey, isMap := got.(map[string]any)
	switch {
	case got == nil:
	case isList && (s.Kind == shape.List || s.Kind == shape.Set):
		first := b.Open(slot, s.Kind, len(elems))
		for i, elem := range elems {
			if err := putSDK(b, first+i, elem, s.Elem); err != nil {
				return paths.At(err, s.Step(i))
			}
		}
	case isMap && s.Kind == shape.Object:
		first := b.Open(slot, s.Kind, len(s.Names))
		for i, name := range s.Names {
			if err := putSDK(b, first+i, byKey[name], s.Fields[i]); err != nil {
				return paths.At(err, s.Step(i))
			}
		}
	case isMap && s.Kind == shape.Map:
		at := b.Open(slot, s.Kind, len(byKey))
		for key, elem := range byKey {
			b.String(at, key)
			if err := putSDK(b, at+1, elem, s.Elem); err != nil {
				return paths.At(err, paths.Key(key))
			}
			at += 2
		}
	default:
		scalar, ok := scalarFromSDK(got)
		if !ok || scalar.Kind != s.Kind && scalar.State == tree.Known {
			return fmt.Errorf("%w: the SDK holds a %T for a %s", paths.ErrType, got, s.Kind)
		}
		return b.Scalar(slot, scalar)
	}
	return b.Close(slot, s)
}

// toSDK returns the wholly known v as d.Set takes it. A null collection is an
// empty one, because nil would leave parts of an earlier write in place.
// key addresses v, or a sibling of the same type, for d.Get.
func toSDK(d Data, key string, v tree.Value) (_ any, errs paths.Errors) {
	v = v.Flat()
	switch kind := v.Kind(); {
	case kind.IsSequence():
		elems, key := make([]any, v.Len()), key+".0"
		for i := range elems {
			var below paths.Errors
			elems[i], below = toSDK(d, key, v.Child(i))
			errs.Add(v.Step(i), below)
		}
		return elems, errs
	case kind == shape.Object && v.State() == tree.Null:
		return nil, paths.Failf("%w: a block cannot be null", paths.ErrType)
	case kind.IsMapping():
		byKey := make(map[string]any, v.Len())
		for i := range v.Len() {
			name, child := v.Key(i), v.Child(i)
			if kind == shape.Map && child.State() == tree.Null {
				continue // as the SDK does with a configuration
			}
			probe := name
			if kind == shape.Map {
				probe = "0"
			}
			var below paths.Errors
			byKey[name], below = toSDK(d, key+"."+probe, child)
			errs.Add(v.Step(i), below)
		}
		return byKey, errs
	case v.State() == tree.Null:
		return nil, nil
	case kind == shape.String:
		return v.Text(), nil
	case kind == shape.Bool:
		return v.Bool(), nil
	}
	n, err := numberToSDK(d, key, v.Number())
	if err != nil {
		return nil, paths.Fail(err)
	}
	return n, nil
}

// numberToSDK refuses what d.Set would silently truncate or round.
func numberToSDK(d Data, key string, n number.Number) (any, error) {
	i, err := n.Int(strconv.IntSize)
	if err == nil && math.Abs(float64(i)) < 1<<53 {
		return int(i), nil // exact as either type
	}
	if _, isInt := d.Get(key).(int); isInt {
		return int(i), err
	}
	return n.Float(64)
}
