package histories_test

import (
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"sync"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/zclconf/go-cty/cty"

	"github.com/tfvalue/tfvalue"
	"github.com/tfvalue/tfvalue/internal/testing/draw"
	"github.com/tfvalue/tfvalue/internal/testing/fixture"
	"github.com/tfvalue/tfvalue/sdkv2"
)

const typeName = "test_thing"

var (
	errOutage = errors.New("the API is down")
	errPanic  = errors.New("the provider panicked")
)

// A backend is what all the releases of a provider share.
type backend struct {
	schema draw.Schema // all that the API knows

	// Whether the resource asks for the checks that Terraform waives for the SDK.
	strictPlan, strictApply bool

	mu   sync.Mutex // the CLI calls from other goroutines
	api  api
	step draw.Step // says how Create and Update fail
	sent bool      // whether either of them has sent anything in this step
}

// A release is the provider as the docs tell one to write it. Its code is the same
// with and without an Extension.
type release struct {
	*backend
	fields draw.Schema
}

func (r release) server() tfprotov5.ProviderServer {
	resource := r.fields.Resource()
	resource.CreateContext, resource.ReadContext = r.callback(r.create), r.callback(r.read)
	resource.UpdateContext, resource.DeleteContext = r.callback(r.update), r.callback(r.delete)
	resource.CustomizeDiff = func(_ context.Context, d *schema.ResourceDiff, _ any) error {
		return r.fields.Customize(d, func(d *schema.ResourceDiff, name string, x any) error { return sdkv2.SetNew(d, name, x) })
	}
	resource.EnableLegacyTypeSystemPlanErrors, resource.EnableLegacyTypeSystemApplyErrors = r.strictPlan, r.strictApply
	provider := &schema.Provider{ResourcesMap: map[string]*schema.Resource{typeName: resource}}
	options := sdkv2.Options{Resources: map[string]sdkv2.Extension{typeName: r.fields.Extension()}}
	return recovering{fixture.Must(sdkv2.NewServer(provider, options))}
}

func (r release) callback(f func(*schema.ResourceData) error) func(context.Context, *schema.ResourceData, any) diag.Diagnostics {
	return func(_ context.Context, d *schema.ResourceData, _ any) diag.Diagnostics {
		r.mu.Lock()
		defer r.mu.Unlock()
		return sdkv2.Diagnostics(f(d))
	}
}

func (r release) create(d *schema.ResourceData) error {
	if r.step.Failure == draw.FailsEarly {
		return errOutage
	}
	r.api.object = make(map[string]cty.Value)
	unset := r.schema.Value(draw.Expr{})
	for _, f := range r.schema {
		r.api.put(f, unset.GetAttr(f.Name)) // this release may not have every field
	}
	d.SetId("id")
	return r.send(d, r.fields)
}

// update sends only what has changed, so that a change that it cannot see is lost.
func (r release) update(d *schema.ResourceData) error {
	d.Partial(r.step.Partial)
	if r.step.Failure == draw.FailsEarly || r.api.object == nil {
		return errOutage
	}
	var changed draw.Schema
	for _, f := range r.fields {
		if f.Has(draw.WriteOnly) {
			continue // it has no prior value to differ from
		}
		if tfvalue.Changed(d, f.Name) {
			changed = append(changed, f)
		}
	}
	return r.send(d, changed)
}

func (r release) send(d *schema.ResourceData, fields draw.Schema) error {
	r.sent = true
	for _, f := range fields {
		input, err := sdkv2.Input(d).At(f.Name)
		if err != nil {
			return err
		}
		r.api.put(f, fixture.Must(input.Cty()))
	}
	err := r.read(d)
	if err == nil && r.step.Failure == draw.FailsLate {
		return errOutage
	}
	return err
}

func (r release) read(d *schema.ResourceData) (err error) {
	if r.api.object == nil {
		d.SetId("")
		return nil
	}
	for _, f := range r.fields {
		if !f.Has(draw.WriteOnly) {
			err = errors.Join(err, sdkv2.Set(d, f.Name, r.api.client.answer(f, r.api.object[f.Name])))
		}
	}
	return err
}

func (r release) delete(*schema.ResourceData) error {
	r.api.object = nil
	return nil
}

// A recovering server turns a panic into an error. Under the CLI it would end the
// whole test, and the SDK has panics of its own.
type recovering struct{ tfprotov5.ProviderServer }

func catch(err *error) {
	if p := recover(); p != nil {
		*err = fmt.Errorf("%w: %v\n%s", errPanic, p, debug.Stack())
	}
}

func (s recovering) ReadResource(ctx context.Context, req *tfprotov5.ReadResourceRequest) (_ *tfprotov5.ReadResourceResponse, err error) {
	defer catch(&err)
	return s.ProviderServer.ReadResource(ctx, req)
}

func (s recovering) PlanResourceChange(ctx context.Context, req *tfprotov5.PlanResourceChangeRequest) (_ *tfprotov5.PlanResourceChangeResponse, err error) {
	defer catch(&err)
	return s.ProviderServer.PlanResourceChange(ctx, req)
}

func (s recovering) ApplyResourceChange(ctx context.Context, req *tfprotov5.ApplyResourceChangeRequest) (_ *tfprotov5.ApplyResourceChangeResponse, err error) {
	defer catch(&err)
	return s.ProviderServer.ApplyResourceChange(ctx, req)
}
