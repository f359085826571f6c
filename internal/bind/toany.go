package bind

import (
	"encoding/json"
	"fmt"
	"strconv"

	"github.com/tfvalue/tfvalue/internal/number"
	"github.com/tfvalue/tfvalue/internal/paths"
	"github.com/tfvalue/tfvalue/internal/shape"
	"github.com/tfvalue/tfvalue/internal/tree"
)

func errUnknownInto(goType any) error {
	return fmt.Errorf("%w, and Go's %s cannot say so; use value.Optional", paths.ErrUnknown, goType)
}

// toAny returns v in the Go types that a client's map[string]any is expected to hold.
func toAny(v tree.Value) (_ any, errs paths.Errors) {
	v = v.Flat()
	switch v.State() {
	case tree.Unavailable:
		return nil, paths.Fail(v.Err())
	case tree.Unknown:
		return nil, paths.Fail(errUnknownInto("any"))
	case tree.Null:
		return nil, nil
	}
	switch v.Kind() {
	case shape.String:
		return v.Text(), nil
	case shape.Bool:
		return v.Bool(), nil
	case shape.Number:
		return numberToAny(v.Number()), nil
	}
	elems := make([]any, v.Len())
	for i := range elems {
		var below paths.Errors
		elems[i], below = toAny(v.Child(i))
		if below != nil {
			errs.Add(v.Step(i), below)
		}
	}
	if v.Kind().IsSequence() {
		return elems, errs
	}
	byKey := make(map[string]any, len(elems))
	for i, elem := range elems {
		byKey[v.Key(i)] = elem
	}
	return byKey, errs
}

// numberToAny returns the first of int, float64 and json.Number that loses no digit.
func numberToAny(n number.Number) any {
	if i, err := n.Int(strconv.IntSize); err == nil {
		return int(i)
	}
	if f, err := number.FromFloat(n.Nearest()); err == nil && !n.IsWhole() && f.Equal(n) {
		return n.Nearest()
	}
	return json.Number(n.AppendText(nil))
}
