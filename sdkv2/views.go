package sdkv2

import (
	sdkcty "github.com/hashicorp/go-cty/cty"

	"github.com/tfvalue/tfvalue/internal/sdk/input"
	"github.com/tfvalue/tfvalue/internal/sdk/request"
	"github.com/tfvalue/tfvalue/internal/sdk/sdkdata"
	"github.com/tfvalue/tfvalue/value"
)

// Data is what *schema.ResourceData and *schema.ResourceDiff have in common.
// Pass the callback's d, or a struct of your own that holds it.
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

// Input returns the drop-in for d.Get: Terraform's own value, unless something has made d
// differ. It works wherever d.Get does, sees d.Set and SetNew, and its OrZero equals
// d.Get. It differs in three ways only:
//
//  1. It says null or unknown where d.Get makes up a zero. In Create and Update, what is
//     yet to be computed and has no prior value is null, or no blocks.
//  2. It has write-only values, and under [NewServer] it is exact on Nullable and Native
//     paths.
//  3. Where there are raw values it leaves out d.Get's faults: nil for an empty block, a
//     blank extra set element, set strings merged by their checksum, and in CustomizeDiff
//     a value whose diff is suppressed.
//
// It reads d as d is at the time, so it is as safe for concurrent use as d is. What At
// returns is a snapshot.
func Input(d Data) value.Value { return value.Value(input.Of(d).Value()) }

// Config returns the configuration as written. It has no defaults or computed values,
// ignores ignore_changes during an apply, and is unavailable in a refresh, a delete and
// an import.
func Config(d Data) value.Value {
	if _, r, err := request.Of(d); err == nil {
		return value.Value(r.Config.Known())
	}
	return value.Value{}
}

// Plan returns the planned state in Create and Update, where computed values may be
// unknown, and the proposal in CustomizeDiff, which has no defaults yet. It is
// unavailable elsewhere, and under a host such as Crossplane, whose plan may be wrong.
func Plan(d Data) value.Value {
	if _, r, err := request.Of(d); err == nil {
		return value.Value(r.Plan.Known())
	}
	return value.Value{}
}

// State returns the prior state, which is null during a create. It is unavailable in an
// importer, a data source and provider configuration.
func State(d Data) value.Value {
	if _, r, err := request.Of(d); err == nil {
		return value.Value(r.State.Value())
	}
	return value.Value{}
}

// FromCty returns a view of a value of the SDK's cty, such as the RawConfig of a
// validation request. For cty.NilVal it returns the zero Value.
func FromCty(v sdkcty.Value) value.Value { return value.Value(sdkdata.Cty.View(v)) }
