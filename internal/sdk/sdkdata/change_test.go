package sdkdata_test

import (
	"context"
	"errors"
	"fmt"
	"testing"

	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfvalue/tfvalue/internal/sdk/input"
	"github.com/tfvalue/tfvalue/internal/sdk/nullable"
	"github.com/tfvalue/tfvalue/internal/sdk/sdkdata"
	"github.com/tfvalue/tfvalue/internal/testing/draw"
	"github.com/tfvalue/tfvalue/internal/testing/fixture"
	. "github.com/tfvalue/tfvalue/internal/testing/subject"
	"github.com/tfvalue/tfvalue/internal/tree"
	"github.com/tfvalue/tfvalue/sdkv2"
	"github.com/tfvalue/tfvalue/sdkv2/sdktest"
)

// askedData notes the last key that HasChange was asked about.
type askedData struct {
	sdkdata.Data
	key string
}

func (d *askedData) HasChange(key string) bool {
	d.key = key
	return d.Data.HasChange(key)
}

// inEachUpdate applies the steps of c, with a provider that writes nothing.
func inEachUpdate(c draw.Case, update func(*schema.ResourceData)) {
	r := c.Schema.Resource()
	nothing := func(_ context.Context, d *schema.ResourceData, _ any) diag.Diagnostics {
		d.SetId("id")
		return nil
	}
	r.CreateContext, r.ReadContext, r.DeleteContext = nothing, nothing, nothing
	r.UpdateContext = func(_ context.Context, d *schema.ResourceData, _ any) diag.Diagnostics {
		update(d)
		return nil
	}
	provider := &schema.Provider{ResourcesMap: map[string]*schema.Resource{"test_thing": r}}
	server := fixture.Must(sdkv2.NewServer(provider, sdkv2.Options{Resources: map[string]sdkv2.Extension{"test_thing": c.Schema.Extension()}}))
	object := fixture.Must(sdktest.New(server, "")).Resource("test_thing")
	for _, step := range c.Steps {
		object.Apply(c.Schema.Source(step))
	}
}

func TestSeesChangeIsHasChange(t *testing.T) {
	features := draw.Features{
		Defaults: true, Computed: true, StateFunc: true, DiffSuppress: true, CustomHash: true, AttrBlocks: true, Nested: true,
		Nullable: true, OddMaps: true, OddFloats: true, BigInts: true, Collisions: true,
	}
	askedOneElement := 0
	draw.Check(t, features, 200, func(c draw.Case) (err error) {
		inEachUpdate(c, func(d *schema.ResourceData) {
			r := input.Of(d).Request
			for _, f := range r.Resource.Nullables {
				asked := &askedData{Data: d}
				// The server asks only once it has taken back what it knows the SDK cannot see.
				planned, _ := nullable.UndoHidden(f, tree.WithoutUnknowns(r.Plan.Attr(f.Name)), r.Prior(f.Name))
				sees := sdkdata.SeesChange(asked, f, planned, r.Prior(f.Name))
				if asked.key != "" && asked.key != f.Name {
					askedOneElement++
				}
				if asked.key != f.Name && sees != d.HasChange(f.Name) {
					err = fmt.Errorf("%s: SeesChange is %t, after asking about %q", f.Name, sees, asked.key)
				}
			}
		})
		return err
	}, 3092, 10501, 17167, 25366)
	if askedOneElement == 0 && !testing.Short() {
		t.Error("no answer came from one element of a set")
	}
}

// Reading a large attribute whole is what takes the SDK long.
func TestTheSDKIsAskedAboutNoMoreThanOneNewElement(t *testing.T) {
	zones := Optional(schema.TypeSet, Of(schema.TypeString))
	added := fmt.Sprint("0.zones.", zones.ZeroValue().(*schema.Set).F("b"))
	for _, c := range []struct {
		field                *schema.Schema
		before, after, asked string
	}{
		{Optional(schema.TypeString), `x = "a"`, `x = "b"`, ""},
		{Optional(schema.TypeList, BlocksOf(Fields{"zones": zones})), `x { zones = ["a"] }`, `x { zones = ["a", "b"] }`, "x." + added},
		{zones, `x = ["a", "b"]`, `x = ["a"]`, "x"},
		{Optional(schema.TypeSet, BlocksOf(Fields{"tags": StringMap()})), `x { tags = { k = "a" } }`, `x { tags = { k = "b" } }`, "x"},
	} {
		NewThing(Fields{"x": c.field}, sdkv2.Extension{}).InLastUpdate(t, OurServer, c.before, c.after, func(d *schema.ResourceData) error {
			r, asked := input.Of(d).Request, &askedData{Data: d}
			sees := sdkdata.SeesChange(asked, r.Resource.Root.Attr("x"), r.Plan.Attr("x"), r.State.Attr("x"))
			return errors.Join(Equal(c.after, sees, true), Equal(c.after, asked.key, c.asked))
		})
	}
}
