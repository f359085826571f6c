package crossplane_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"testing"

	hcty "github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfvalue/tfvalue/internal/testing/crossplane"
)

func show(v hcty.Value) string {
	if v.IsNull() {
		return "none"
	}
	text := func(name string) string {
		if attr := v.GetAttr(name); !attr.IsNull() {
			return attr.AsString()
		}
		return "null"
	}
	return text("name") + "/" + text("zone")
}

type rawValues interface {
	GetRawConfig() hcty.Value
	GetRawPlan() hcty.Value
	GetRawState() hcty.Value
}

func TestEachCallbackGetsCrossplanesRawValues(t *testing.T) {
	var calls []string
	record := func(callback string, d rawValues) {
		calls = append(calls, fmt.Sprintf("%s config=%s plan=%s", callback, show(d.GetRawConfig()), show(d.GetRawPlan())))
		if !d.GetRawState().IsNull() {
			t.Errorf("%s has a raw state", callback)
		}
		if config := d.GetRawConfig(); !config.IsNull() && !config.GetAttr("tls").IsNull() {
			t.Errorf("%s: blocks that are left out are not null", callback)
		}
	}
	callback := func(name string) func(context.Context, *schema.ResourceData, any) diag.Diagnostics {
		return func(_ context.Context, d *schema.ResourceData, _ any) diag.Diagnostics {
			record(name, d)
			d.SetId("id")
			return nil
		}
	}
	m := crossplane.New(&schema.Resource{
		Schema: map[string]*schema.Schema{
			"name": {Type: schema.TypeString, Optional: true},
			"zone": {Type: schema.TypeString, Optional: true, ForceNew: true},
			"tls":  {Type: schema.TypeList, Optional: true, Elem: &schema.Resource{Schema: map[string]*schema.Schema{"port": {Type: schema.TypeInt, Optional: true}}}},
		},
		CreateContext: callback("create"), ReadContext: callback("read"), UpdateContext: callback("update"), DeleteContext: callback("delete"),
		CustomizeDiff: func(_ context.Context, d *schema.ResourceDiff, _ any) error {
			record("diff", d)
			return nil
		},
	})
	expect := func(step string, want ...string) {
		t.Helper()
		if !slices.Equal(calls, want) {
			t.Errorf("%s: got %q, want %q", step, calls, want)
		}
		calls = nil
	}
	reconcile := func(name string, wantApplied bool) {
		t.Helper()
		if applied, err := m.Reconcile(t.Context(), crossplane.Parameters{"name": name, "zone": "z"}); err != nil || applied != wantApplied {
			t.Fatalf("got %v, %v; want %v", applied, err, wantApplied)
		}
	}

	reconcile("a", true)
	expect("create", "diff config=a/z plan=a/z", "create config=a/z plan=a/z")
	reconcile("a", false)
	expect("no change", "read config=none plan=none", "diff config=a/z plan=a/z")
	reconcile("b", true)
	expect("update", "read config=a/z plan=a/z", "diff config=b/z plan=a/z", "update config=b/z plan=b/null")
	m.Restart()
	reconcile("b", false)
	expect("restart", "read config=b/z plan=b/z", "diff config=b/z plan=b/z")
	if _, err := m.Reconcile(t.Context(), crossplane.Parameters{"name": "b", "zone": "y"}); !errors.Is(err, crossplane.ErrReplace) {
		t.Errorf("a ForceNew change gave %v", err)
	}
	calls = nil
	if err := m.Delete(t.Context(), crossplane.Parameters{"name": "b", "zone": "z"}); err != nil {
		t.Fatal(err)
	}
	expect("delete", "read config=b/y plan=b/z", "diff config=b/z plan=b/z", "delete config=b/z plan=b/z")
}
