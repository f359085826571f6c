package sdkdata

import (
	"context"
	"errors"
	"reflect"
	"strings"

	sdkcty "github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/hashicorp/terraform-plugin-sdk/v2/terraform"

	"github.com/tfvalue/tfvalue/internal/shape"
	"github.com/tfvalue/tfvalue/internal/tree"
)

// Data is sdkv2.Data: what ResourceData and ResourceDiff have in common. The functions of
// this package take only one of those two, as Unwrap returns it.
type Data interface {
	Id() string
	Get(key string) any
	GetOkExists(key string) (any, bool)
	GetChange(key string) (old, new any)
	HasChange(key string) bool
	GetRawConfig() sdkcty.Value
	GetRawPlan() sdkcty.Value
	GetRawState() sdkcty.Value
}

// Unwrap returns the SDK's own d that d is or wraps, or nil if there is none:
//
//	type loggedData struct{ *schema.ResourceData }
func Unwrap(d Data) Data { return unwrap(reflect.ValueOf(d), maxWrappers) }

// maxWrappers ends the search in a wrapper that refers to itself.
const maxWrappers = 6

func unwrap(v reflect.Value, depth int) Data {
	switch {
	case depth == 0, !v.IsValid(), v.IsZero():
	case v.Type() == reflect.TypeFor[*schema.ResourceData]():
		return (*schema.ResourceData)(v.UnsafePointer())
	case v.Type() == reflect.TypeFor[*schema.ResourceDiff]():
		return (*schema.ResourceDiff)(v.UnsafePointer())
	case v.Kind() == reflect.Pointer, v.Kind() == reflect.Interface:
		return unwrap(v.Elem(), depth)
	case v.Kind() == reflect.Struct:
		for _, field := range v.Fields() {
			if !field.Type().Implements(reflect.TypeFor[Data]()) {
				continue
			}
			if d := unwrap(field, depth-1); d != nil {
				return d
			}
		}
	}
	return nil
}

// IsCreating reports whether d is that of an object which does not exist yet: in the plan of a
// create, which has no id, or in Create, which may have set one.
func IsCreating(d Data) bool {
	data, ok := d.(*schema.ResourceData)
	return d.Id() == "" || ok && data.IsNewResource()
}

// A KeySet has keys of a diff, and each key that one of them lies below.
type KeySet map[string]bool

// Diffed returns the keys at or below prefix for which CustomizeDiff has a diff.
func Diffed(d *schema.ResourceDiff, prefix string) KeySet {
	diffed := make(KeySet)
	for _, key := range d.GetChangedKeysPrefix(prefix) {
		for end := len(key); end > 0 && !diffed[key[:end]]; end = strings.LastIndexByte(key[:end], '.') {
			diffed[key[:end]] = true
		}
	}
	return diffed
}

// IsKnown is NewValueKnown for any kind of value. The SDK marks a collection as
// unknown by its count.
func IsKnown(planner *schema.ResourceDiff, f *Field, key string) bool {
	switch {
	case !planner.NewValueKnown(key):
		return false
	case f.Shape.Kind.IsSequence():
		return planner.NewValueKnown(key + ".#")
	case f.Shape.Kind != shape.Map:
		return true
	case f.Shape.Elem.Kind == shape.Bool && !IsCreating(planner):
		// The SDK would parse the stored count as one of the elements, and panic.
		return true
	}
	return planner.NewValueKnown(key + ".%")
}

// Raw holds the raw values of a d. One that the host never filled in is cty.NilVal.
type Raw struct{ Config, Plan, State sdkcty.Value }

func unlessNull(v, otherwise sdkcty.Value) sdkcty.Value {
	if v.IsNull() {
		return otherwise
	}
	return v
}

// ErrPanic stands for a panic of the SDK, whose own text may quote a secret.
var ErrPanic = errors.New("the SDK panicked on this attribute")

// CatchPanic, when deferred, turns a panic into ErrPanic.
func CatchPanic(err *error) {
	if recover() != nil {
		*err = ErrPanic
	}
}

// NewData returns a d with the diff from the state to the plan, as the SDK makes for an apply.
func NewData(ctx context.Context, r *schema.Resource, raw Raw) *schema.ResourceData {
	state, err := r.ShimInstanceStateFromValue(raw.State)
	if err != nil {
		state = new(terraform.InstanceState)
	}
	state.RawConfig, state.RawPlan, state.RawState = raw.Config, raw.Plan, raw.State
	diff, _ := schema.DiffFromValues(ctx, raw.State, raw.Plan, raw.Config, r) // the SDK's own plan will report it
	d, _ := schema.InternalMap(r.SchemaMap()).Data(state, diff)               // it never fails
	return d
}

// SeesChange is d.HasChange for the top-level attribute f, and says yes where that panics.
func SeesChange(d Data, f *Field, after, before tree.Value) (changed bool) {
	if !f.Holds(Set|Map|Rewritten) && Weight(after)+Weight(before) > 0 && !LooselyEqual(after, before) {
		return true // a shortcut: the SDK loses nothing of such values, and reads both whole to say so
	}
	changed = true
	defer CatchPanic(new(error))
	return d.HasChange(f.Name)
}
