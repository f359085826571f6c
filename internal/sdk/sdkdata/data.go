package sdkdata

import (
	"context"
	"errors"
	"strings"

	sdkcty "github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/hashicorp/terraform-plugin-sdk/v2/terraform"

	"github.com/tfvalue/tfvalue/internal/shape"
	"github.com/tfvalue/tfvalue/internal/tree"
)

// Data is sdkv2.Data: what ResourceData and ResourceDiff have in common.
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

// A Planner is the Data of CustomizeDiff.
type Planner interface {
	NewValueKnown(key string) bool
	UpdatedKeys() []string
	GetChangedKeysPrefix(prefix string) []string
}

// IsNil reports whether d is nil, with a type or without.
func IsNil(d Data) bool {
	switch d := d.(type) {
	case *schema.ResourceData:
		return d == nil
	case *schema.ResourceDiff:
		return d == nil
	}
	return d == nil
}

// IsNew reports whether d is that of a Create.
func IsNew(d Data) bool {
	data, ok := d.(interface{ IsNewResource() bool })
	return ok && data.IsNewResource()
}

// IsSuppressing reports whether d is the one that a DiffSuppressFunc gets while the
// SDK works out a diff.
func IsSuppressing(d Data) bool {
	if s, found := sourcesOf(d); found {
		return s.config != nil && s.diff == nil
	}
	data, ok := d.(*schema.ResourceData)
	if !ok || data.IsNewResource() {
		return false
	}
	if !data.GetRawConfig().IsWhollyKnown() {
		return true // no other ResourceData is handed out before the configuration is known
	}
	// It has a plan and no diff, which also holds for an Update with nothing to do.
	plan, state := data.GetRawPlan(), data.GetRawState()
	return !data.HasChangesExcept() && !plan.IsNull() && !state.IsNull() && !isOnlyToBeComputed(plan, state)
}

// isOnlyToBeComputed reports whether a plan has unknowns, and changes nothing else that the
// SDK can see. In an Update, those must not read as unknown.
func isOnlyToBeComputed(plan, state sdkcty.Value) bool {
	after, _ := WithoutFrail(tree.WithoutUnknowns(Cty.View(plan)))
	before, _ := WithoutFrail(Cty.View(state))
	return !plan.IsWhollyKnown() && LooselyEqual(after, before)
}

// DiffKeys returns the keys at or below prefix for which CustomizeDiff has a diff.
func DiffKeys(d Data, prefix string) []string {
	if planner, ok := d.(Planner); ok {
		return planner.GetChangedKeysPrefix(prefix)
	}
	return nil
}

// A KeySet has keys of a diff, and each key that one of them lies below.
type KeySet map[string]bool

// Diffed returns the DiffKeys as a KeySet.
func Diffed(d Data, prefix string) KeySet {
	diffed := make(KeySet)
	for _, key := range DiffKeys(d, prefix) {
		for end := len(key); end > 0 && !diffed[key[:end]]; end = strings.LastIndexByte(key[:end], '.') {
			diffed[key[:end]] = true
		}
	}
	return diffed
}

// IsKnown is NewValueKnown for any kind of value. The SDK marks a collection as
// unknown by its count.
func IsKnown(planner Planner, f *Field, key string, creating bool) bool {
	switch {
	case !planner.NewValueKnown(key):
		return false
	case f.Shape.Kind.IsSequence():
		return planner.NewValueKnown(key + ".#")
	case f.Shape.Kind != shape.Map:
		return true
	case f.Shape.Elem.Kind == shape.Bool && !creating:
		// The SDK would parse the stored count as one of the elements, and panic.
		return true
	}
	return planner.NewValueKnown(key + ".%")
}

// Raw holds the raw values of a d. One that the host never filled in is cty.NilVal.
type Raw struct{ Config, Plan, State sdkcty.Value }

// RawOf returns the raw values of d.
func RawOf(d Data) Raw {
	s, found := sourcesOf(d)
	if !found {
		return rawFromGetters(d)
	}
	var raw Raw
	if s.state != nil {
		raw = Raw{s.state.RawConfig, s.state.RawPlan, s.state.RawState}
	}
	if s.config != nil {
		raw.Config = unlessNull(s.config.CtyValue, raw.Config)
	}
	if s.diff != nil {
		raw = Raw{unlessNull(s.diff.RawConfig, raw.Config), unlessNull(s.diff.RawPlan, raw.Plan), unlessNull(s.diff.RawState, raw.State)}
	}
	return raw
}

func rawFromGetters(d Data) Raw {
	raw := Raw{d.GetRawConfig(), d.GetRawPlan(), d.GetRawState()}
	if _, planning := d.(Planner); !planning {
		// A ResourceData makes up a null for a value that it was never given.
		raw.State = unlessNull(raw.State, sdkcty.NilVal)
	}
	return raw
}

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
