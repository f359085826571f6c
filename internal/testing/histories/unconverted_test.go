package histories_test

import (
	"context"
	"fmt"
	"testing"

	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfvalue/tfvalue/internal/testing/draw"
	"github.com/tfvalue/tfvalue/internal/testing/fixture"
	"github.com/tfvalue/tfvalue/sdkv2"
	"github.com/tfvalue/tfvalue/sdkv2/sdktest"
)

// unconverted returns a resource whose callbacks know nothing of this library. They write
// back what d.Get has, or else nothing at all.
func unconverted(s draw.Schema, e sdkv2.Extension, writesBack bool) *sdktest.Resource {
	callback := func(_ context.Context, d *schema.ResourceData, _ any) diag.Diagnostics {
		d.SetId("id")
		for _, f := range s {
			if writesBack && !f.Has(draw.WriteOnly) {
				_ = d.Set(f.Name, d.Get(f.Name)) // as such providers do
			}
		}
		return nil
	}
	r := s.Resource()
	r.CreateContext, r.ReadContext, r.UpdateContext, r.DeleteContext = callback, callback, callback, schema.NoopContext
	provider := &schema.Provider{ResourcesMap: map[string]*schema.Resource{typeName: r}}
	server := fixture.Must(sdkv2.NewServer(provider, sdkv2.Options{Resources: map[string]sdkv2.Extension{typeName: e}}))
	return fixture.Must(sdktest.New(recovering{server}, "")).Resource(typeName)
}

// A maintainer may declare an attribute Nullable before converting the code that uses it.
func TestNullableAddsNoErrorToAnUnconvertedProvider(t *testing.T) {
	features := draw.AllApplies()
	features.Native, features.SetNew = false, false
	// The SDK's own final plan is inconsistent if an unknown turns out to change nothing, and
	// a "" was set beside it. A diff that never settles hides that, and Nullable settles some.
	features.Unknowns = false
	draw.Check(t, features, 100, func(c draw.Case) error {
		for _, writesBack := range []bool{false, true} {
			plain, opted := unconverted(c.Schema, sdkv2.Extension{}, writesBack), unconverted(c.Schema, c.Schema.Extension(), writesBack)
			for i, step := range c.Steps {
				source := c.Schema.Source(step)
				if plain.Apply(source).Err() != nil {
					break
				}
				err := opted.Apply(source).Err()
				if err != nil && !refusalOfTwins.MatchString(err.Error()) {
					return draw.Violation{Rule: "added error", Detail: fmt.Sprintf("in step %d, writing back: %t: %v", i+1, writesBack, err)}
				}
			}
		}
		return nil
	})
}
