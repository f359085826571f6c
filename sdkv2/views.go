package sdkv2

import (
	hcty "github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfvalue/tfvalue/internal/tree"
	"github.com/tfvalue/tfvalue/value"
)

// Data is what *schema.ResourceData and *schema.ResourceDiff have in common.
// Pass the callback's own d: that is how a request is found under [NewServer].
type Data interface {
	Id() string
	Get(key string) any
	GetOkExists(key string) (any, bool)
	GetChange(key string) (old, new any)
	HasChange(key string) bool
	GetRawConfig() hcty.Value
	GetRawPlan() hcty.Value
	GetRawState() hcty.Value
}

// Config returns the configuration as written. It has no defaults or computed
// values, ignores ignore_changes during an apply, and is unavailable in a
// refresh, a delete and an import.
func Config(d Data) value.Value { return value.Value(viewOf(d, configSource)) }

// Plan returns the planned state in Create and Update, where computed values may
// be unknown, and the proposal in CustomizeDiff, which has no defaults yet. It is
// unavailable elsewhere.
func Plan(d Data) value.Value { return value.Value(viewOf(d, planSource)) }

// State returns the prior state, which is null during a create. It is unavailable
// in an importer, a data source and provider configuration.
func State(d Data) value.Value { return value.Value(viewOf(d, stateSource)) }

// FromCty returns a view of a value of the SDK's cty, such as the RawConfig of a
// validation request. For cty.NilVal it returns the zero Value.
func FromCty(v hcty.Value) value.Value { return value.Value(fork.View(v)) }

// A source is one of the three values that Terraform sends.
type source uint8

const (
	configSource source = iota
	planSource
	stateSource
)

func viewOf(d Data, src source) tree.Value { return recordOf(d).view(d, src) }

// view takes the record of d, which may be nil.
func (rec *record) view(d Data, src source) tree.Value {
	if rec != nil && rec.call != nil {
		return rec.call.view(src)
	}
	if isNil(d) {
		return tree.Value{}
	}
	if v := rawView(d, rec, src); v.Err() == nil || src != stateSource || !isCreating(d) {
		return v
	}
	return tree.NullOf(describe(d).shape())
}

// isCreating tells a null prior state from one that was never filled in.
func isCreating(d Data) bool {
	if isNew(d) {
		return true
	}
	if d.Id() != "" {
		return false
	}
	_, planning := d.(planner)
	return viewOf(d, planSource).Err() == nil ||
		planning && (d.GetRawState().Type() != hcty.NilType || !d.GetRawConfig().IsNull())
}

func isNew(d Data) bool {
	data, ok := d.(interface{ IsNewResource() bool })
	return ok && data.IsNewResource()
}

// A planner is the Data of CustomizeDiff.
type planner interface {
	NewValueKnown(key string) bool
	UpdatedKeys() []string
}

func isNil(d Data) bool {
	switch d := d.(type) {
	case *schema.ResourceData:
		return d == nil
	case *schema.ResourceDiff:
		return d == nil
	}
	return d == nil
}
