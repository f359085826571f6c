package histories_test

import (
	"context"
	"errors"
	"fmt"
	"strings"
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
	draw.Check(t, features, 100, func(c draw.Case) error {
		for _, writesBack := range []bool{false, true} {
			plain, opted := unconverted(c.Schema, sdkv2.Extension{}, writesBack), unconverted(c.Schema, c.Schema.Extension(), writesBack)
			for i, step := range c.Steps {
				source := c.Schema.Source(step)
				before := plain.Stored
				if plain.Apply(source).Err() != nil {
					break
				}
				err := opted.Apply(source).Err()
				if err != nil && isHiddenByAnEndlessDiff(err, plain, before, c, i) {
					break
				}
				if err != nil {
					return draw.Violation{Rule: "added error", Detail: fmt.Sprintf("in step %d, writing back: %t: %v", i+1, writesBack, err)}
				}
			}
		}
		return nil
	}, 2053, 6813, 8959, 10480)
}

// isHiddenByAnEndlessDiff reports a fault of the SDK's own. Its final plan is inconsistent if an
// unknown turns out to change nothing, and `other = ""` was set beside it. But with a diff that
// never settles, as for an integer above 2^53, something always changes. An Extension settles some.
func isHiddenByAnEndlessDiff(err error, plain *sdktest.Resource, before sdktest.Stored, c draw.Case, step int) bool {
	if step == 0 || !strings.Contains(err.Error(), "inconsistent final plan") {
		return false
	}
	plain.Stored = before
	return plain.Plan(draw.Known(c.Schema.Source(c.Steps[step-1]))).Action != sdktest.None
}

func TestAnUnknownInNestedSetBlocksAddsNoError(t *testing.T) {
	type field = draw.Field
	blocks := func(name string, kind draw.Kind, flags draw.Flag, body ...field) field {
		return field{Name: name, Kind: kind, Flags: flags, Body: body}
	}
	for name, c := range map[string]struct {
		schema        draw.Schema
		before, after string
	}{
		"beside unset sets": {
			draw.Schema{blocks("b", draw.List, 0,
				blocks("a", draw.Set, draw.AsAttr, field{Name: "b", Kind: draw.Float, Flags: draw.ForceNew | draw.Nullable}),
				blocks("b", draw.List, 0, field{Name: "b", Kind: draw.String}))},
			"b {\nb {}\n}\nb {\nb { b = \"X\" }\n}\nb {}", "b {\nb {}\n}\nb {\na = [{b = 0.5}]\nb { b = unknown(\"X\") }\n}\nb {}",
		},
		"in place of a set": {
			draw.Schema{blocks("c", draw.Set, 0,
				blocks("a", draw.Set, draw.AsAttr, field{Name: "a", Kind: draw.List, Flags: draw.Nullable, Elem: &field{Kind: draw.Bool}}),
				field{Name: "b", Kind: draw.Map, Elem: &field{Kind: draw.Int}})},
			"c { a = [{a = null}] }", "c { a = unknown([{a = []}]) }\nc {}",
		},
	} {
		r := unconverted(append(c.schema, field{Name: draw.Other, Kind: draw.String}), c.schema.Extension(), false)
		if err := errors.Join(r.Apply(c.before).Err(), r.Apply(c.after).Err()); err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestAnUnknownMayTurnOutAsAStoredBlockOfASetThatChanges(t *testing.T) {
	rule := []draw.Field{{Name: "mtu", Kind: draw.Int, Flags: draw.Nullable}, {Name: "port", Kind: draw.Int}}
	s := draw.Schema{{Name: "rule", Kind: draw.Set, Body: rule}, {Name: draw.Other, Kind: draw.String}}
	r := unconverted(s, s.Extension(), true) // Read stores 0 for port
	if err := errors.Join(r.Apply("rule { mtu = 1 }").Err(), r.Apply("rule { mtu = unknown(1) }\nrule { mtu = 2 }").Err()); err != nil {
		t.Error(err)
	}
}
