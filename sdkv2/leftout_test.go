package sdkv2_test

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/zclconf/go-cty/cty"

	"github.com/tfvalue/tfvalue/convert"
	"github.com/tfvalue/tfvalue/internal/testing/fixture"
	"github.com/tfvalue/tfvalue/internal/testing/tofutest"
	"github.com/tfvalue/tfvalue/sdkv2"
	"github.com/tfvalue/tfvalue/sdkv2/sdktest"
	"github.com/tfvalue/tfvalue/types"
)

type peer struct {
	Host string
	Port int
}

func peers(hosts ...string) (all []peer) {
	for _, host := range hosts {
		all = append(all, peer{host, 443})
	}
	return all
}

// secretsIn returns host=secret for each block, sorted.
func secretsIn(t testing.TB, step sdktest.Step) string {
	t.Helper()
	must(t, step.Err())
	var all []string
	for _, p := range fixture.Must(convert.To[[]struct{ Host, Secret string }](fixture.Must(step.State.At("v")))) {
		all = append(all, p.Host+"="+p.Secret)
	}
	slices.Sort(all)
	return strings.Join(all, " ")
}

func peerHCL(hostsAndSecrets string) string {
	var config strings.Builder
	for both := range strings.FieldsSeq(hostsAndSecrets) {
		host, secret, _ := strings.Cut(both, "=")
		fmt.Fprintf(&config, "v {\nhost = %q\nport = 443\nsecret = %q\n}\n", host, secret)
	}
	return config.String()
}

func peerThings() map[string]func() *testThing {
	body := blocksOf(fields{"host": optional(schema.TypeString), "port": optional(schema.TypeInt), "secret": optional(schema.TypeString)})
	native := func(nesting types.NestingMode, secret cty.Type) func() *testThing {
		return func() *testThing {
			return newThing(fields{}, sdkv2.Extension{Native: nativeBlocks("v", nesting, attributes{
				"host": {Type: cty.String, Optional: true}, "port": {Type: cty.Number, Optional: true}, "secret": {Type: secret, Optional: true},
			})})
		}
	}
	return map[string]func() *testThing{
		"list":         func() *testThing { return newThing(fields{"v": optional(schema.TypeList, body)}, sdkv2.Extension{}) },
		"set":          func() *testThing { return newThing(fields{"v": optional(schema.TypeSet, body)}, sdkv2.Extension{}) },
		"Nullable set": func() *testThing { return newThing(fields{"v": optional(schema.TypeSet, body)}, nullable("v.secret")) },
		"Native list":  native(types.NestingList, cty.String),
		"Native set":   native(types.NestingSet, cty.String),
		"dynamic list": native(types.NestingList, cty.DynamicPseudoType),
	}
}

func TestWhatAStructLeavesOutStaysWithItsOwnBlock(t *testing.T) {
	for _, c := range []struct {
		name, configured string
		drifted          any
		inList, inSet    string
	}{
		{"no drift", "a=1 b=2", peers("a", "b"), "a=1 b=2", "a=1 b=2"},
		{"in interfaces", "a=1 b=2", []any{peer{"b", 443}, peer{"a", 443}}, "a=1 b=2", "a=1 b=2"},
		{"reordered", "a=1 b=2 c=3", peers("c", "a", "b"), "a=1 b=2 c=3", "a=1 b=2 c=3"},
		{"the first removed", "a=1 b=2", peers("b"), "b=2", "b=2"},
		{"one put in front", "a=1 b=2", peers("c", "a", "b"), "a=1 b=2 c=", "a=1 b=2 c="},
		{"one removed and one added", "a=1 b=2", peers("b", "c"), "b=2 c=", "b=2 c="},
		{"one for two others", "a=1", peers("b", "c"), "b= c=", "b= c="},
		{"a host edited in its place", "a=1 b=2", peers("a", "c"), "a=1 c=2", "a=1 c="},
		{"ports edited, and reordered", "a=1 b=2", []peer{{"b", 1}, {"a", 2}}, "a=1 b=2", "a=1 b=2"},
		{"another case", "a=1 b=2", peers("B", "A"), "A=1 B=2", "A=1 B=2"},
		{"alike but for the secret", "a=1 a=2", peers("a", "a"), "a=1 a=2", "a=1 a=2"},
		{"one of those removed", "a=1 a=2", peers("a"), "a=", "a="},
	} {
		for kind, newPeers := range peerThings() {
			for server, serve := range servers {
				if thing := newPeers(); server == "plain" && (thing.extension.Native != nil || thing.extension.Nullable != nil) {
					continue
				}
				t.Run(c.name+"/"+kind+"/"+server, func(t *testing.T) {
					var api answer
					var hosts []string
					for both := range strings.FieldsSeq(c.configured) {
						hosts = append(hosts, both[:1])
					}
					api.is(peers(hosts...))
					r := api.writtenTo(newPeers()).applyAll(t, serve, peerHCL(c.configured))
					must(t, r.Plan(peerHCL(c.configured)).CheckPlan(sdktest.None, nil))
					api.is(c.drifted)
					want := c.inList
					if strings.Contains(kind, "set") {
						want = c.inSet
					}
					if got := secretsIn(t, r.Refresh()); got != want {
						t.Errorf("got %s, want %s", got, want)
					}
				})
			}
		}
	}
}

func TestASecretSettlesBesideWhatTheAPIComputes(t *testing.T) {
	type login struct{ User, Password string }
	type member struct {
		ID, Host, Zone string
		Login          *login
	}
	underEachServer(t, func(r *tofutest.Run, start func(*testThing)) {
		body := blocksOf(fields{
			"id": optional(schema.TypeString, result), "host": optional(schema.TypeString, required), "zone": optional(schema.TypeString, computed),
			"login": optional(schema.TypeList, single, blocksOf(fields{"user": optional(schema.TypeString), "password": optional(schema.TypeString)})),
		})
		var api answer
		api.is([]member{{"2", "b", "z", &login{User: "u"}}, {"1", "a", "z", &login{User: "u"}}})
		start(api.writtenTo(newThing(fields{"v": optional(schema.TypeSet, body)}, sdkv2.Extension{}), convert.Names{"password": ""}))
		const config = "v {\nhost = \"a\"\nlogin {\nuser = \"u\"\npassword = \"1\"\n}\n}\nv {\nhost = \"b\"\nlogin {\nuser = \"u\"\npassword = %q\n}\n}"
		r.Settle(fmt.Sprintf(config, "2"), sdktest.Create, nil)
		r.Settle(fmt.Sprintf(config, "3"), sdktest.Update, nil)
	})
}

func TestAStructKeepsWhatWasWrittenBeforeIt(t *testing.T) {
	d := emptyData(t)
	must(t, d.Set("one", []any{object{"zones": []any{"z"}}}))
	must(t, sdkv2.Set(d, "one", struct{ Port int }{80}))
	must(t, has(sdkv2.Input(d), sdktest.Want{"one.0.port": 80, "one.0.zones": []string{"z"}}))
}

func TestASecretThatIsLeftOutIsStoredAsItsStateFuncHasIt(t *testing.T) {
	underEachServer(t, func(r *tofutest.Run, start func(*testThing)) {
		body := blocksOf(fields{"host": optional(schema.TypeString), "port": optional(schema.TypeInt), "secret": optional(schema.TypeString, lowercased)})
		var api answer
		api.is(peers("a"))
		start(api.writtenTo(newThing(fields{"v": optional(schema.TypeList, body)}, sdkv2.Extension{})))
		r.Settle(peerHCL("a=SECRET"), sdktest.Create, sdktest.Want{"v.0.secret": "secret"})
	})
}

// Each block's secret is its own host, and the API adds, removes, reorders and edits at random.
func TestNoBlockGetsAnothersSecret(t *testing.T) {
	for kind, newPeers := range peerThings() {
		for seed := range uint64(25) {
			random := rand.New(rand.NewPCG(seed, 0))
			hosts := strings.Split("abcdefgh", "")
			configured, added := hosts[:2+random.IntN(4)], hosts[6:6+random.IntN(3)]
			kept := slices.DeleteFunc(slices.Clone(configured), func(string) bool { return random.IntN(3) == 0 })
			if len(kept)+len(added) == len(configured) {
				added = nil // it might look like an edit in place
			}
			drifted := peers(slices.Concat(kept, added)...)
			for i := range drifted {
				drifted[i].Port += random.IntN(2)
			}
			random.Shuffle(len(drifted), func(i, j int) { drifted[i], drifted[j] = drifted[j], drifted[i] })

			withSecrets := func(hosts []string) (all []string) {
				for _, host := range hosts {
					all = append(all, host+"="+host)
				}
				return all
			}
			want := withSecrets(kept)
			for _, host := range added {
				want = append(want, host+"=")
			}
			var api answer
			api.is(peers(configured...))
			r := api.writtenTo(newPeers()).applyAll(t, ourServer, peerHCL(strings.Join(withSecrets(configured), " ")))
			api.is(drifted)
			if got := secretsIn(t, r.Refresh()); got != strings.Join(want, " ") {
				t.Errorf("%s, seed %d: got %s, want %s", kind, seed, got, want)
			}
		}
	}
}

func TestALabelledBlockKeepsWhatItsStructLeavesOut(t *testing.T) {
	type link struct {
		SpeedMbps int `json:"speedMbps"`
	}
	eachCase(t, map[string]cty.Type{"typed": cty.String, "dynamic": cty.DynamicPseudoType}, func(r *tofutest.Run, key cty.Type) {
		var api answer
		api.is(map[string]link{"a": {}, "b": {2}})
		native := nativeBlocks("v", types.NestingMap, attributes{"speed_mbps": {Type: cty.Number, Optional: true}, "key": {Type: key, Optional: true}})
		api.writtenTo(newThing(fields{}, sdkv2.Extension{Native: native})).start(r)
		r.Settle("v \"a\" { key = \"1\" }\nv \"b\" {\nspeed_mbps = 2\nkey = \"2\"\n}", sdktest.Create, sdktest.Want{"v.a.speed_mbps": nil})
		api.is(map[string]link{"b": {3}, "c": {}})
		r.Refresh(sdktest.Want{"v.b.key": "2", "v.b.speed_mbps": 3, "v.c.key": nil})
	})
}

func TestAnImportersSecretOutlivesTheFirstRead(t *testing.T) {
	for name, serve := range servers {
		var api answer
		api.is(peers("b", "a"))
		thing := api.writtenTo(peerThings()["set"]())
		thing.Importer.StateContext = func(_ context.Context, d *schema.ResourceData, _ any) ([]*schema.ResourceData, error) {
			return []*schema.ResourceData{d}, d.Set("v", []object{{"host": "a", "secret": "1"}})
		}
		if got := secretsIn(t, thing.applyAll(t, serve).Import("id")); got != "a=1 b=" {
			t.Errorf("%s: got %s", name, got)
		}
	}
}
