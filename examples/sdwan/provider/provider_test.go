package provider_test

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"log"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5"

	"github.com/tfvalue/tfvalue/coerce"
	"github.com/tfvalue/tfvalue/examples/sdwan/api"
	"github.com/tfvalue/tfvalue/examples/sdwan/provider"
	"github.com/tfvalue/tfvalue/internal/testing/fixture"
	"github.com/tfvalue/tfvalue/internal/testing/tofutest"
	"github.com/tfvalue/tfvalue/msgpack"
	"github.com/tfvalue/tfvalue/sdkv2/sdktest"
	"github.com/tfvalue/tfvalue/types"
)

func TestMain(m *testing.M) {
	log.SetOutput(io.Discard) // the SDK's debug lines
	os.Exit(m.Run())
}

const edge = "name = \"paris\"\nprofile = \"branch\"\n"

func newServer() (*api.Client, tfprotov5.ProviderServer) {
	client := new(api.Client)
	fixture.Must(0, client.PutProfile(api.Profile{Name: "branch", Advertise: new(true), MTU: new(1400), Banner: new("hello")}))
	return client, fixture.Must(provider.NewServer(client))
}

func TestSixChangesReachTheAPI(t *testing.T) {
	tofutest.Both(t, func(r *tofutest.Run) {
		client, server := newServer()
		r.Start(server, "", "sdwan_edge")
		states := []struct{ advertise, mtu, banner any }{{}, {false, 0, ""}, {true, 9000, "hi"}}
		action := sdktest.Create
		for _, i := range []int{0, 1, 2, 0, 2, 1, 0} {
			want := sdktest.Want{"advertise": states[i].advertise, "mtu": states[i].mtu, "banner": states[i].banner}
			body := edge
			for name, v := range want {
				if v != nil {
					body += fmt.Sprintf("%s = %#v\n", name, v)
				}
			}
			r.Settle(body, action, want)
			action = sdktest.Update
			sent, effective, err := client.Edge("paris")
			var got map[string]any
			fixture.Must(0, json.Unmarshal(fixture.Must(json.Marshal(sent.Settings)), &got))
			if err != nil || fmt.Sprint(got) != fmt.Sprint(map[string]any(want)) || *effective.Advertise != (i != 1) {
				r.Fatalf("the API has %v, want %v", got, want)
			}
		}
	})
}

func TestProfileIsTriState(t *testing.T) {
	_, server := newServer()
	p := fixture.Must(sdktest.New(server, ""))
	for name, nonZero := range map[string]any{"advertise": true, "mtu": 1400, "banner": "hello"} {
		if err := p.CheckTriState("sdwan_profile", name, "name = \"p\"\n"+name+" = var.value", nonZero); err != nil {
			t.Error(err)
		}
	}
}

func TestProfileIsPatched(t *testing.T) {
	tofutest.Both(t, func(r *tofutest.Run) {
		client, server := newServer()
		r.Start(server, "", "sdwan_profile")
		action := sdktest.Create
		for _, step := range []struct{ body, want string }{
			{"description = \"a\"\ntags = [\"x\"]\nmtu = 0", `"a" [x] true`},
			{"description = \"b\"\ntags = [\"x\"]\nmtu = 0", `"b" [x] true`},
			{"description = \"b\"", `"b" [] false`},
			{"", `"" [] false`},
		} {
			r.Settle("name = \"p\"\n"+step.body, action, nil)
			action = sdktest.Update
			p := fixture.Must(client.Profile("p"))
			if got := fmt.Sprintf("%q %v %t", p.Description, p.Tags, p.MTU != nil); got != step.want {
				r.Fatalf("the API has %s, want %s", got, step.want)
			}
		}
	})
}

func TestNativeLifeCycle(t *testing.T) {
	tofutest.Both(t, func(r *tofutest.Run) {
		client, server := newServer()
		r.Start(server, "", "sdwan_edge")
		r.Settle(edge+"metadata = \"text\"\npeers = {a = {address = \"192.0.2.1\", asn = 64500}}\nlink \"fibre\" { mbps = 1000 }",
			sdktest.Create, sdktest.Want{"metadata": "text", "peers.a.asn": 64500, "link.fibre.metered": nil})
		r.Settle(edge+"metadata = toset([2])\npeers = {}", sdktest.Update, sdktest.Want{"metadata.#": 1, "peers.%": 0, "link.%": 0})
		const last = edge + "metadata = {id = 9007199254740993, ratio = 0.1, tags = [\"a\", null]}\npeers = {b = {address = \"192.0.2.2\", asn = 1}}\nlink \"lte\" {\nmbps = 50\nmetered = false\n}"
		stored := sdktest.Want{"metadata.id": int64(1<<53 + 1), "peers.b.asn": 1, "link.lte.metered": false}
		r.Settle(last, sdktest.Update, stored)

		drifted, _, _ := client.Edge("paris")
		drifted.Metadata, drifted.Peers, drifted.Links = []any{true}, nil, map[string]api.Link{"dsl": {Mbps: 8}}
		fixture.Must(0, client.PutEdge(drifted))
		r.Refresh(sdktest.Want{"metadata.0": true, "peers": nil, "link.dsl.mbps": 8})
		r.Settle(last, sdktest.Update, stored)

		r.Import("paris", stored)
		r.Plan(last, sdktest.None, nil)
		r.Destroy()
		if _, _, err := client.Edge("paris"); err == nil {
			r.Error("the edge is still there")
		}
	})
}

type spy struct {
	tfprotov5.ProviderServer
	config atomic.Pointer[tfprotov5.DynamicValue]
}

func (s *spy) PlanResourceChange(ctx context.Context, req *tfprotov5.PlanResourceChangeRequest) (*tfprotov5.PlanResourceChangeResponse, error) {
	s.config.Store(req.Config)
	return s.ProviderServer.PlanResourceChange(ctx, req)
}

func TestDecodeBodyGivesWhatTheCLISends(t *testing.T) {
	_, server := newServer()
	s := &spy{ProviderServer: server}
	r := tofutest.NewResource(t, s, "", "sdwan_edge")
	for _, body := range []string{edge, edge + `
		mtu = "1400"
		metadata = {a = [1, "x", null], b = 0.1}
		peers = {a = {address = 1, asn = "2", dropped = true}}
		route { prefix = "a" }
		dynamic "route" {
			for_each = {b = false, c = null}
			content {
				prefix = route.key
				advertise = route.value
			}
		}
		link "é" { mbps = 1e3 }`} {
		if err := r.Plan(body).Err(); err != nil {
			t.Fatal(err)
		}
		schema := fixture.Must(types.ProvidersFromJSON([]byte(r.Must("providers", "schema", "-json"))))[tofutest.Address].Resources["sdwan_edge"]
		file, _ := hclsyntax.ParseConfig([]byte(body), "", hcl.InitialPos)
		got, diags := coerce.DecodeBody(schema, file.Body, nil)
		sent := fixture.Must(fixture.Must(fixture.Must(msgpack.NewCodec(schema.ImpliedType())).Decode(s.config.Load().MsgPack)).Cty())
		if diags.HasErrors() || !got.RawEquals(sent) {
			t.Errorf("got %#v, %v\nwant %#v", got, diags, sent)
		}
	}
}

func TestGeneratedConfigurationPlansNothing(t *testing.T) {
	client, server := newServer()
	fixture.Must(0, client.PutEdge(api.Edge{
		Name: "lyon", Profile: "branch", Advertise: new(false), Metadata: map[string]any{"rack": 7},
		Peers: map[string]api.Peer{"a": {Address: "192.0.2.1", ASN: 1}}, Links: map[string]api.Link{"fibre": {Mbps: 1000}},
	}))
	r := tofutest.NewResource(t, server, "", "sdwan_edge")
	r.Configure(edge, "import {\nto = sdwan_edge.lyon\nid = \"lyon\"\nprovider = sdwan\n}")
	plan := r.Must("plan", "-no-color", "-generate-config-out=generated.tf")
	generated := string(fixture.Must(os.ReadFile(filepath.Join(r.Dir, "generated.tf"))))
	if !strings.Contains(plan, "1 to import, 1 to add, 0 to change") || !strings.Contains(generated, `link "fibre"`) {
		t.Error(plan, generated)
	}
}

func TestTwoRoutesToOnePrefixAreRefused(t *testing.T) {
	_, server := newServer()
	r := fixture.Must(sdktest.New(server, "")).Resource("sdwan_edge")
	routes := func(prefix string) string {
		return fmt.Sprintf("%sroute { prefix = %s }\nroute {\nprefix = %[2]s\nadvertise = false\n}", edge, prefix)
	}
	if err := r.Plan(routes(`"192.0.2.0/24"`)).Err(); err == nil || !strings.Contains(err.Error(), "another route to 192.0.2.0/24") {
		t.Errorf("got %v", err)
	}
	if err := r.Plan(routes(`unknown("192.0.2.0/24")`)).Err(); err != nil {
		t.Errorf("prefixes that may yet differ: %v", err)
	}
}
