package sdkdata

// Each test here pins something that the SDK does and does not promise. If one fails
// after an upgrade of the SDK, docs/architecture.md says what relies on it.

import (
	"context"
	"encoding/json"
	"hash/crc32"
	"io"
	"log"
	"maps"
	"os"
	"reflect"
	"regexp"
	"slices"
	"testing"
	"time"

	sdkcty "github.com/hashicorp/go-cty/cty"
	sdkmsgpack "github.com/hashicorp/go-cty/cty/msgpack"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/hashicorp/terraform-plugin-sdk/v2/terraform"

	"github.com/tfvalue/tfvalue/internal/shape"
	"github.com/tfvalue/tfvalue/internal/testing/fixture"
	"github.com/tfvalue/tfvalue/internal/tree"
)

func TestMain(m *testing.M) {
	log.SetOutput(io.Discard) // the SDK's debug lines
	os.Exit(m.Run())
}

type attrs = map[string]sdkcty.Value

func thing() *schema.Resource {
	text := &schema.Schema{Type: schema.TypeString}
	return &schema.Resource{
		Schema: map[string]*schema.Schema{
			"name": {Type: schema.TypeString, Optional: true},
			"etag": {Type: schema.TypeString, Optional: true, Computed: true},
			"list": {Type: schema.TypeList, Optional: true, Elem: text},
			"set":  {Type: schema.TypeSet, Optional: true, Elem: text},
			"map":  {Type: schema.TypeMap, Optional: true, Elem: text},
		},
		Timeouts: &schema.ResourceTimeout{Update: schema.DefaultTimeout(time.Minute)},
		Importer: &schema.ResourceImporter{StateContext: schema.ImportStatePassthroughContext},
	}
}

func fieldOf(r *schema.Resource, name string) *Field {
	return NewResource(r.Schema, fixture.Must(ShapeOf(r))).Attr(name)
}

// object returns the stored object with these attributes, and null for the others.
func object(r *schema.Resource, given attrs) sdkcty.Value {
	all := make(attrs)
	for name, ty := range r.CoreConfigSchema().ImpliedType().AttributeTypes() {
		all[name] = sdkcty.NullVal(ty)
	}
	all["id"] = sdkcty.StringVal("1")
	maps.Copy(all, given)
	return sdkcty.ObjectVal(all)
}

func serve(r *schema.Resource) *schema.GRPCProviderServer {
	return schema.NewGRPCProviderServer(&schema.Provider{ResourcesMap: map[string]*schema.Resource{"thing": r}})
}

// planUpdate has the SDK's own server plan a change of the name from "old", and more.
func planUpdate(t *testing.T, r *schema.Resource, config attrs, private string) *tfprotov5.PlanResourceChangeResponse {
	t.Helper()
	wire := func(given attrs) *tfprotov5.DynamicValue {
		v := object(r, given)
		return &tfprotov5.DynamicValue{MsgPack: fixture.Must(sdkmsgpack.Marshal(v, v.Type()))}
	}
	resp, err := serve(r).PlanResourceChange(t.Context(), &tfprotov5.PlanResourceChangeRequest{
		TypeName: "thing", PriorState: wire(attrs{"name": sdkcty.StringVal("old")}),
		Config: wire(config), ProposedNewState: wire(config), PriorPrivate: []byte(private),
	})
	if err != nil || len(resp.Diagnostics) > 0 {
		t.Fatalf("the plan failed: %v, %v", err, resp.Diagnostics)
	}
	return resp
}

func whilePlanning(t *testing.T, config attrs, customize func(*schema.Resource, *schema.ResourceDiff)) {
	t.Helper()
	r, ran := thing(), false
	r.CustomizeDiff = func(_ context.Context, d *schema.ResourceDiff, _ any) error {
		ran = true
		customize(r, d)
		return nil
	}
	if planUpdate(t, r, config, ""); !ran {
		t.Fatal("CustomizeDiff did not run")
	}
}

func TestEachPrivateFieldIsFound(t *testing.T) {
	if ErrUnsupported != nil {
		t.Error(ErrUnsupported)
	}
}

func TestARenamedOrRetypedFieldIsAnErrorThatNamesTheSDK(t *testing.T) {
	var missing missingFields
	new(privateField[schema.ResourceData, bool]).find("renamed", &missing)
	new(privateField[schema.ResourceData, string]).find("partial", &missing)
	want := regexp.MustCompile(`terraform-plugin-sdk v2\.\d+\.\d+, which lacks ResourceData.renamed, ResourceData.partial;`)
	if err := missing.err(); err == nil || !want.MatchString(err.Error()) {
		t.Errorf("got %v", err)
	}
}

func TestPrivateFieldsOfResourceData(t *testing.T) {
	r := thing()
	d := r.TestResourceData()
	if SchemaOf(d)["name"] != r.Schema["name"] {
		t.Error("schema is not the resource's")
	}
	if w := WriterOf(d); w != nil && len(w.Map()) > 0 {
		t.Error("setWriter has writes before any were made")
	}
	for _, want := range []bool{true, false} {
		d.Partial(want)
		if on := IsPartial(d); on != want {
			t.Errorf("after Partial(%t), partial is %t", want, on)
		}
	}
}

func TestPrivateFieldsOfResourceDiff(t *testing.T) {
	whilePlanning(t, attrs{"etag": sdkcty.StringVal("a")}, func(r *schema.Resource, d *schema.ResourceDiff) {
		if got := SchemaOf(d)["etag"]; got == nil || got.Type != r.Schema["etag"].Type || !got.Computed {
			t.Error("schema is no copy of the resource's")
		}
		before := Revision(d)
		if err := d.Clear("etag"); err != nil || Revision(d) == before {
			t.Errorf("Clear does not show in diff: %v", err)
		}
		err := d.SetNew("etag", "b")
		if w := WriterOf(d); err != nil || w == nil || w.Map()["etag"] != "b" {
			t.Errorf("SetNew does not show in newWriter: %v", err)
		}
	})
}

func checkRaw(t *testing.T, got, want Raw) {
	t.Helper()
	if !got.Config.RawEquals(want.Config) || !got.Plan.RawEquals(want.Plan) || !got.State.RawEquals(want.State) {
		t.Errorf("got the raw values %#v, want %#v", got, want)
	}
}

func TestOnlyASuppressorHasAConfigAndNoDiff(t *testing.T) {
	r, ran := thing(), false
	r.Schema["name"].DiffSuppressFunc = func(_, _, _ string, d *schema.ResourceData) bool {
		if ran = true; !IsSuppressing(d) {
			t.Error("the d of a DiffSuppressFunc is not recognised")
		}
		checkRaw(t, RawOf(d), Raw{d.GetRawConfig(), d.GetRawPlan(), d.GetRawState()})
		return false
	}
	if planUpdate(t, r, attrs{"name": sdkcty.StringVal("new")}, ""); !ran {
		t.Error("the DiffSuppressFunc did not run")
	}
	if IsSuppressing(r.Data(&terraform.InstanceState{ID: "1"})) {
		t.Error("the d of a Read is taken for that of a DiffSuppressFunc")
	}
}

func TestInternalMapMakesAResourceData(t *testing.T) {
	r := thing()
	named := func(name string) sdkcty.Value { return object(r, attrs{"name": sdkcty.StringVal(name)}) }
	raw := Raw{Config: named("new"), Plan: named("new"), State: named("old")}
	d := NewData(t.Context(), r, raw)
	if before, after := d.GetChange("name"); before != "old" || after != "new" || d.Id() != "1" {
		t.Errorf("the name of %q goes from %q to %q", d.Id(), before, after)
	}
	checkRaw(t, RawOf(d), raw)
	checkRaw(t, Raw{d.GetRawConfig(), d.GetRawPlan(), d.GetRawState()}, raw)
}

func TestThePlaceholderIsTheSDKs(t *testing.T) {
	r := thing()
	config := terraform.NewResourceConfigShimmed(object(r, attrs{"name": sdkcty.UnknownVal(sdkcty.String)}), r.CoreConfigSchema())
	got := config.Raw["name"]
	if got != placeholder || FromGo(got, shape.Leaf(shape.String)).State() != tree.Unknown {
		t.Errorf("the SDK has %q for an unknown", got)
	}
}

func TestACollectionIsUnknownByItsCount(t *testing.T) {
	unknown := attrs{
		"list": sdkcty.UnknownVal(sdkcty.List(sdkcty.String)),
		"set":  sdkcty.UnknownVal(sdkcty.Set(sdkcty.String)),
		"map":  sdkcty.UnknownVal(sdkcty.Map(sdkcty.String)),
	}
	for _, config := range []attrs{unknown, nil} {
		whilePlanning(t, config, func(r *schema.Resource, d *schema.ResourceDiff) {
			for name := range unknown {
				if got, want := IsKnown(d, fieldOf(r, name), name), config == nil; got != want {
					t.Errorf("%s: known = %t, want %t", name, got, want)
				}
			}
		})
	}
}

func TestSetElementsAreToldApartByCRC32(t *testing.T) {
	f := fieldOf(thing(), "set")
	set := func(texts ...string) tree.Value {
		var elems []tree.Value
		for _, text := range texts {
			elems = append(elems, tree.FromVerbatim(text))
		}
		return tree.Compose(f.Shape, nil, elems)
	}
	if got, ok := checksum(f, tree.FromVerbatim("a")); !ok || uint32(got) != crc32.ChecksumIEEE([]byte("a;")) {
		t.Errorf("the hash of \"a\" is %d", got)
	}
	configured := set("plumless", "buckeroo")
	stored := AsStored(f, configured)
	if stored.Len() != 1 {
		t.Fatalf("the SDK kept %d of two elements with one checksum", stored.Len())
	}
	if !tree.Equal(WithCollided(f, stored, configured), configured) {
		t.Error("the element that the SDK dropped is not put back")
	}
	if WithCollided(f, set("a"), set("a", "b")).Len() != 1 {
		t.Error("an element with another checksum is put back")
	}
}

func TestASetHashLosesItsSign(t *testing.T) {
	set := schema.NewSet(func(v any) int { return v.(int) }, []any{7, -7})
	if set.Len() != 1 {
		t.Errorf("the hashes 7 and -7 give %d elements", set.Len())
	}
}

func TestTheFlatMapHasACountForEachCollection(t *testing.T) {
	for _, c := range []struct {
		name    string
		written any
		want    map[string]string
	}{
		{"name", "", map[string]string{"name": ""}},
		{"list", []string{"a"}, map[string]string{"list.#": "1", "list.0": "a"}},
		{"list", nil, map[string]string{"list.#": "0"}},
		{"set", []string{}, map[string]string{"set.#": "0"}},
		{"map", map[string]string{"a.b": "c"}, map[string]string{"map.%": "1", "map.a.b": "c"}},
		{"map", nil, map[string]string{"map": ""}},
	} {
		r := thing()
		d, f := r.TestResourceData(), fieldOf(r, c.name)
		d.SetId("1")
		w := WriterOf(d)
		writes := WritesOf(w) // taken before the write, since a writer keeps one map
		if writes.Has(f, CountKey(f, c.name)) {
			t.Errorf("%s is written from the start", c.name)
		}
		if err := d.Set(c.name, c.written); err != nil {
			t.Fatal(err)
		}
		c.want["id"] = "1"
		if !maps.Equal(writes.values, c.want) || !writes.Has(f, CountKey(f, c.name)) {
			t.Errorf("%s = %v is kept as %v, want %v", c.name, c.written, writes.values, c.want)
		}
	}
}

func TestPrivateDataIsAJSONObjectThatAPlanRebuilds(t *testing.T) {
	r := thing()
	block := sdkcty.ObjectVal(attrs{"update": sdkcty.StringVal("5m")})
	planned := planUpdate(t, r, attrs{"timeouts": block}, `{"other":1}`).PlannedPrivate
	var theirs, ours map[string]json.RawMessage
	if err := json.Unmarshal(planned, &theirs); err != nil || theirs["other"] != nil {
		t.Fatalf("the SDK planned the private data %s: %v", planned, err)
	}
	edited := fixture.Must(WithTimeouts([]byte(`{"other":1}`), r, Cty.View(block).Flat()))
	if err := json.Unmarshal(edited, &ours); err != nil || string(ours["other"]) != "1" {
		t.Fatalf("WithTimeouts gave %s: %v", edited, err)
	}
	if want := theirs[schema.TimeoutKey]; want == nil || !slices.Equal(ours[schema.TimeoutKey], want) {
		t.Errorf("we write timeouts as %s, and the SDK as %s", edited, planned)
	}
}

func TestPrivateDataMarksOnlyTheFirstReadAfterAnImport(t *testing.T) {
	r := thing()
	r.ReadContext = schema.NoopContext
	server := serve(r)
	imported := fixture.Must(server.ImportResourceState(t.Context(), &tfprotov5.ImportResourceStateRequest{TypeName: "thing", ID: "1"})).ImportedResources
	if len(imported) != 1 || !FollowsImport(imported[0].Private) {
		t.Fatal("an import is not marked")
	}
	read := fixture.Must(server.ReadResource(t.Context(), &tfprotov5.ReadResourceRequest{
		TypeName: "thing", CurrentState: imported[0].State, Private: imported[0].Private,
	}))
	if len(read.Diagnostics) > 0 || FollowsImport(read.Private) {
		t.Errorf("after the Read there is %s, with %v", read.Private, read.Diagnostics)
	}
}

func TestAnotherLayoutOfTheSDKReadsAsAbsent(t *testing.T) {
	type otherWriter struct{ MapFieldWriter schema.MapFieldWriter }
	for _, diff := range []any{struct{}{}, struct{ newWriter int }{0}, struct{ newWriter *otherWriter }{nil}} {
		if index := findDiffWriter(reflect.TypeOf(diff), new(missingFields)); index != nil {
			t.Errorf("found a writer in %T", diff)
		}
	}
}

func TestANullThatTheSDKMakesUpIsNoRawState(t *testing.T) {
	if state := RawOf(thing().Data(nil)).State; state.Type() != sdkcty.NilType {
		t.Errorf("got %#v", state)
	}
}

func TestAWrapperStandsForTheDInside(t *testing.T) {
	type embedding struct{ *schema.ResourceData }
	type forwarding struct {
		Data
		inner Data
	}
	d, loop := thing().Data(nil), new(forwarding)
	loop.Data = loop
	for _, wrapper := range []Data{d, embedding{d}, &embedding{d}, forwarding{Data: embedding{d}}, &forwarding{inner: d}} {
		if Unwrap(wrapper) != Data(d) {
			t.Errorf("the d in a %T was not found", wrapper)
		}
	}
	for _, empty := range []Data{nil, (*schema.ResourceData)(nil), embedding{}, loop} {
		if Unwrap(empty) != nil {
			t.Errorf("a d was found in a %T", empty)
		}
	}
}
