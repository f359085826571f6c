// Package crossplane makes the calls into an SDKv2 resource that a Crossplane
// provider built with upjet 2.5.1 makes.
//
// Crossplane uses no protocol server. It calls Diff and Apply itself, and fills in
// the raw values by rules of its own:
//
//   - There is never a raw state.
//   - In the raw configuration, blocks that are left out are null and not empty.
//   - In CustomizeDiff, the raw plan is the refreshed state.
//   - In Create and Update, the raw plan is the diff applied to an empty object, so
//     whatever did not change is null.
//   - Read may still have the raw values of the reconciliation before.
package crossplane

import (
	"context"
	"errors"
	"fmt"
	"maps"

	"github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/hashicorp/terraform-plugin-sdk/v2/terraform"
)

// ErrReplace is a change to a ForceNew attribute. Crossplane never replaces.
var ErrReplace = errors.New("the update would need a replacement")

// Parameters are a managed resource's spec.forProvider, as encoding/json reads it.
// What is unset is left out.
type Parameters = map[string]any

// A Managed is one managed resource, with what its controller remembers of it.
type Managed struct {
	resource *schema.Resource
	cached   *terraform.InstanceState // in the controller's memory
	status   map[string]any           // in the cluster, so it outlives the controller
}

// New returns a managed resource whose object does not exist yet.
func New(r *schema.Resource) *Managed { return &Managed{resource: r} }

// Restart forgets the cached state, as a new controller process does. The next call
// rebuilds it from the last observation.
func (m *Managed) Restart() { m.cached = nil }

// Reconcile reads the object, and then creates or updates it if it differs from
// params. It reports whether it did.
func (m *Managed) Reconcile(ctx context.Context, params Parameters) (applied bool, err error) {
	diff, err := m.observe(ctx, params)
	if err != nil {
		return false, err
	}
	if m.exists() && diff.Empty() {
		return false, nil
	}
	if m.exists() && diff.RequiresNew() {
		return false, ErrReplace
	}
	state, diags := m.resource.Apply(ctx, m.cached, diff, nil)
	if diags.HasError() {
		return true, errorOf("apply", diags)
	}
	m.cached = state
	if !m.exists() {
		return true, errors.New("apply: the object has no id")
	}
	_, err = m.publish()
	return true, err
}

// Delete reads the object and deletes it. Delete is given the diff against params,
// which may not be empty.
func (m *Managed) Delete(ctx context.Context, params Parameters) error {
	diff, err := m.observe(ctx, params)
	if err != nil || !m.exists() {
		return err
	}
	diff.Destroy = true
	if _, diags := m.resource.Apply(ctx, m.cached, diff, nil); diags.HasError() {
		return errorOf("delete", diags)
	}
	m.cached, m.status = nil, nil
	return nil
}

func (m *Managed) exists() bool { return m.cached != nil && m.cached.ID != "" }

// observe refreshes the cached state, and returns its diff against params.
func (m *Managed) observe(ctx context.Context, params Parameters) (*terraform.InstanceDiff, error) {
	// The external name always goes in as the id. It is empty before the create.
	id, _ := m.status["id"].(string)
	configured := Parameters{"id": id}
	maps.Copy(configured, params)
	config, err := schema.JSONMapToStateValue(configured, m.resource.CoreConfigSchema())
	if err != nil {
		return nil, fmt.Errorf("parameters: %w", err)
	}
	if !m.exists() {
		if m.cached, err = m.rebuild(config); err != nil {
			return nil, fmt.Errorf("rebuilding the state: %w", err)
		}
	}

	base := m.cached
	refreshed, diags := m.resource.RefreshWithoutUpgrade(ctx, base, nil)
	if diags.HasError() {
		return nil, errorOf("read", diags)
	}
	m.cached = refreshed
	if m.exists() {
		base = refreshed
		base.RawConfig = config
		if base.RawPlan, err = m.publish(); err != nil {
			return nil, err
		}
	} else {
		base.ID, base.Attributes = "", nil
		if base.RawConfig.IsNull() {
			base.RawConfig = config
		}
		if base.RawPlan.IsNull() {
			base.RawPlan = config
		}
	}
	return m.diff(ctx, base, configured, config)
}

// rebuild makes a state from the last observation, or from the configuration if
// there has been none.
func (m *Managed) rebuild(config cty.Value) (*terraform.InstanceState, error) {
	observed := config
	if m.status != nil {
		var err error
		if observed, err = schema.JSONMapToStateValue(m.status, m.resource.CoreConfigSchema()); err != nil {
			return nil, err
		}
	}
	state, err := m.resource.ShimInstanceStateFromValue(observed)
	if err != nil {
		return nil, err
	}
	state.RawPlan, state.RawConfig = observed, config
	return state, nil
}

func (m *Managed) diff(ctx context.Context, base *terraform.InstanceState, params Parameters, config cty.Value) (*terraform.InstanceDiff, error) {
	const replansOnForceNew = false
	diff, err := schema.InternalMap(m.resource.SchemaMap()).Diff(ctx, base, terraform.NewResourceConfigRaw(params), m.resource.CustomizeDiff, nil, replansOnForceNew)
	if err != nil {
		return nil, fmt.Errorf("diff: %w", err)
	}
	if diff == nil {
		return terraform.NewInstanceDiff(), nil
	}
	diff.Identity = nil
	if diff.RawPlan, err = diff.ApplyToValue(cty.EmptyObjectVal, m.resource.CoreConfigSchema()); err != nil {
		return nil, fmt.Errorf("applying the diff to an empty object: %w", err)
	}
	if !diff.Empty() {
		diff.RawConfig = config
	}
	return diff, nil
}

// publish records the cached state as the observation, and returns it as a value.
func (m *Managed) publish() (cty.Value, error) {
	ty := m.resource.CoreConfigSchema().ImpliedType()
	observed, err := m.cached.AttrsAsObjectValue(ty)
	if err == nil {
		m.status, err = schema.StateValueToJSONMap(observed, ty)
	}
	if err != nil {
		return cty.NilVal, fmt.Errorf("observation: %w", err)
	}
	return observed, nil
}

func errorOf(step string, diags diag.Diagnostics) error {
	var errs []error
	for _, d := range diags {
		if d.Severity == diag.Error {
			errs = append(errs, fmt.Errorf("%s: %s", step, d.Summary))
		}
	}
	return errors.Join(errs...)
}
