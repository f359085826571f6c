package server

// These move values between Terraform's side of the server and the SDK's.

import (
	"context"
	"maps"

	sdkcty "github.com/hashicorp/go-cty/cty"
	sdkmsgpack "github.com/hashicorp/go-cty/cty/msgpack"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfvalue/tfvalue/internal/sdk/native"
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
func stateForSDK(r *request.Request, with request.Attributes) (*tfprotov5.DynamicValue, error) {
	zeroed := make(request.Attributes)
	for _, f := range r.Resource.Nullables {
		stored := r.State.Attr(f.Name)
		v, isReplaced := with[f.Name]
		if !isReplaced {
			v = stored
		}
		if v = nullable.ForSDK(f, v); !tree.Identical(v, stored) {
			zeroed[f.Name] = v
		}
	}
	return forSDK(r, &r.State, zeroed)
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
	maps.DeleteFunc(ours, func(name string, v tree.Value) bool {
		return r.Natives.Named(name) == nil && tree.Identical(v, answer.Attr(name))
	})
	if len(ours) == 0 {
		return wire, nil
	}
	return r.Encode(answer, ours)
}

// afterRead returns the state that a Read or an importer leaves: its Nullable and Native
// attributes are as they were written, or else as unwritten has them.
func afterRead(r *call, wire *tfprotov5.DynamicValue, unwritten tree.Value) (*tfprotov5.DynamicValue, error) {
	if wire == nil {
		return nil, nil
	}
	answer := r.Resource.DecodeAnswer(wire)
	if answer.State() != tree.Known {
		return wire, answer.Err()
	}
	ours := make(request.Attributes)
	for _, f := range r.Resource.Nullables {
		want := r.writeTo(f.Name).or(unwritten.Attr(f.Name))
		ours[f.Name] = tree.WithoutUnknowns(nullable.Restore(f, answer.Attr(f.Name), want, sdkdata.Rewritten))
	}
	for _, a := range r.Resource.Natives.All {
		ours[a.Name] = nativeAfter(r, a, unwritten)
	}
	return forTerraform(r.Resource, wire, answer, ours)
}

func nativeAfter(r *call, a *native.Attribute, unwritten tree.Value) tree.Value {
	return tree.WithoutUnknowns(r.writeTo(a.Name).or(a.In(unwritten)))
}

// recordIn returns the Record in the private data of r's prior state.
func recordIn(r *request.Request, private []byte) (_ nullable.Record, migrated bool) {
	forceNew := make(map[string]bool)
	for _, a := range r.Resource.Natives.All {
		forceNew[a.Name] = a.ForceNew
	}
	return nullable.ReadRecord(private, r.Resource.Root, r.State.Value(), forceNew)
}
