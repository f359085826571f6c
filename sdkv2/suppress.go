package sdkv2

import (
	"context"

	hcty "github.com/hashicorp/go-cty/cty"
	hmsgpack "github.com/hashicorp/go-cty/cty/msgpack"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/hashicorp/terraform-plugin-sdk/v2/terraform"

	"github.com/tfvalue/tfvalue/internal/shape"
	"github.com/tfvalue/tfvalue/internal/tree"
)

// A suppressor asks DiffSuppressFuncs about the changes that the SDK does not see,
// and so would never ask about.
type suppressor struct {
	ctx      context.Context
	resource *resource
	request  *tfprotov5.PlanResourceChangeRequest // as the SDK gets it
	indexes  []int
	data     *schema.ResourceData
}

func (s *suppressor) suppresses(g *guide, before, after tree.Value) bool {
	key := g.key(s.indexes)
	switch after.Kind() {
	case shape.List, shape.Set:
		key += ".#"
	case shape.Map:
		key += ".%"
	}
	old, new := flatText(before), flatText(after)
	if old == new {
		// Null and "" are both "" to the SDK, and any function that compares would
		// call them the same. Ask about setting or unsetting some text instead.
		if before.State() == tree.Null {
			new = `""`
		} else {
			old = `""`
		}
	}
	// The function of a block is asked about everything inside it.
	for ; g.schema != nil; g = g.parent {
		if f := g.schema.DiffSuppressFunc; f != nil && f(key, old, new, s.resourceData()) {
			return true
		}
	}
	return false
}

// flatText is a blank value or a string as the SDK writes it in a diff.
func flatText(v tree.Value) string {
	switch v = v.Flat(); {
	case v.State() == tree.Null:
		return ""
	case v.Kind() == shape.String:
		return v.Text()
	case v.Kind() == shape.Bool:
		return "false"
	}
	return "0"
}

// resourceData returns a d that has the prior and the proposed values. If the
// request is bad it has neither, and the SDK will say why.
func (s *suppressor) resourceData() *schema.ResourceData {
	if s.data != nil {
		return s.data
	}
	r := s.resource.sdk
	ty := r.CoreConfigSchema().ImpliedType()
	read := func(wire *tfprotov5.DynamicValue) hcty.Value {
		if wire != nil {
			if v, err := hmsgpack.Unmarshal(wire.MsgPack, ty); err == nil {
				return v
			}
		}
		return hcty.NullVal(ty)
	}
	before, proposed, config := read(s.request.PriorState), read(s.request.ProposedNewState), read(s.request.Config)
	state, err := r.ShimInstanceStateFromValue(before)
	if err != nil {
		state = new(terraform.InstanceState)
	}
	state.RawState, state.RawPlan, state.RawConfig = before, proposed, config
	diff, _ := schema.DiffFromValues(s.ctx, before, proposed, config, r)
	s.data, _ = schema.InternalMap(s.resource.schema).Data(state, diff) // it never fails
	return s.data
}
