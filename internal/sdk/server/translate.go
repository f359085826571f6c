package server

// These move values between Terraform's side of the server and the SDK's.

import (
	"context"
	"errors"

	sdkcty "github.com/hashicorp/go-cty/cty"
	sdkmsgpack "github.com/hashicorp/go-cty/cty/msgpack"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfvalue/tfvalue/internal/sdk/nullable"
	"github.com/tfvalue/tfvalue/internal/sdk/request"
	"github.com/tfvalue/tfvalue/internal/sdk/sdkdata"
	"github.com/tfvalue/tfvalue/internal/tree"
)

// forSDK returns a configuration or a plan without its Native attributes, and with some
// others replaced.
func forSDK(r *request.Request, s *request.Snapshot, with request.Attributes) (*tfprotov5.DynamicValue, error) {
	if !r.Resource.HasNatives() && len(with) == 0 {
		return s.Wire(), s.Value().Err()
	}
	return r.Resource.EncodeForSDK(s.Value(), with)
}

// stateForSDK is forSDK for the prior state, in which the SDK also needs some zeros.
func stateForSDK(r *request.Request) (*tfprotov5.DynamicValue, error) {
	zeroed := make(request.Attributes)
	for _, f := range r.Resource.Nullables {
		stored := r.State.Attr(f.Name)
		if v := nullable.ForSDK(f, stored); !tree.Identical(v, stored) {
			zeroed[f.Name] = v
		}
	}
	return forSDK(r, &r.State, zeroed)
}

// allForSDK translates the three values of a plan or an apply.
func allForSDK(r *request.Request) (config, plan, state *tfprotov5.DynamicValue, err error) {
	config, errConfig := forSDK(r, &r.Config, nil)
	plan, errPlan := forSDK(r, &r.Plan, nil)
	state, errState := stateForSDK(r)
	return config, plan, state, errors.Join(errState, errPlan, errConfig)
}

// dataFor returns a d that the SDK makes of a request, as it has been translated for it. If
// the request is bad it has no values, and the SDK will say why.
func dataFor(ctx context.Context, r *schema.Resource, config, plan, state *tfprotov5.DynamicValue) *schema.ResourceData {
	ty := r.CoreConfigSchema().ImpliedType()
	read := func(wire *tfprotov5.DynamicValue) sdkcty.Value {
		v, err := sdkmsgpack.Unmarshal(wire.MsgPack, ty)
		if err != nil {
			return sdkcty.NullVal(ty)
		}
		return v
	}
	return sdkdata.NewData(ctx, r, sdkdata.Raw{Config: read(config), Plan: read(plan), State: read(state)})
}

// forTerraform returns the SDK's answer with the attributes that we have mended or added.
// One that needs neither is passed on as it came.
func forTerraform(r *request.Resource, wire *tfprotov5.DynamicValue, answer tree.Value, ours request.Attributes) (*tfprotov5.DynamicValue, error) {
	for name, v := range ours {
		if r.Natives.Named(name) != nil || !tree.Identical(v, answer.Attr(name)) {
			return r.Encode(answer, ours)
		}
	}
	return wire, nil
}
