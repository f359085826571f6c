package bind_test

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
	"github.com/tfvalue/tfvalue/internal/bind"
	"github.com/tfvalue/tfvalue/internal/shape"
	"github.com/tfvalue/tfvalue/internal/testing/fixture"
	. "github.com/tfvalue/tfvalue/internal/testing/subject"
	"github.com/tfvalue/tfvalue/internal/testing/tofutest"
	"github.com/tfvalue/tfvalue/internal/tree"
	"github.com/tfvalue/tfvalue/sdkv2"
	"github.com/tfvalue/tfvalue/sdkv2/sdktest"
	"github.com/tfvalue/tfvalue/types"
)

// optionals is a Schema in which everything is Optional.
type optionals struct{}

func (optionals) Traits() bind.Traits      { return bind.Traits{Optional: true} }
func (optionals) Child(string) bind.Schema { return optionals{} }

func TestKeepingWhatIsLeftOutIsLinearInTheBlocks(t *testing.T) {
	fixture.SkipAllocs(t)
	type peer struct {
		Host string
		Port int
	}
	type storedPeer struct {
		peer
		Secret string
	}
	s := shape.Of(cty.Set(cty.Object(map[string]cty.Type{"host": cty.String, "port": cty.Number, "secret": cty.String})))
	allocations := func(n int) float64 {
		var stored []storedPeer
		var written []peer
		for i := range n {
			host := fmt.Sprint("host-", i)
			stored, written = append(stored, storedPeer{peer{host, 1}, host}), append(written, peer{host, 2}) // so that most passes are needed
		}
		slices.Reverse(written)
		there, _ := from(stored, s)
		return testing.AllocsPerRun(2, func() {
			v, _ := bind.SourceOf("peer", written, s, bind.Options{}).Write(optionals{}, func(bool) (tree.Value, bind.Zeros) { return there, bind.KeepBlanks })
			if last := v.Child(n - 1); last.Attr("secret").Text() != last.Attr("host").Text() {
				t.Fatal("the secret is not kept")
			}
		})
	}
	if small, large := allocations(100), allocations(1000); large > 11*small {
		t.Errorf("%v allocations for 100 blocks, and %v for 1,000", small, large)
	}
}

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

func peerThings() map[string]func() *Thing {
	body := BlocksOf(Fields{"host": Optional(schema.TypeString), "port": Optional(schema.TypeInt), "secret": Optional(schema.TypeString)})
	native := func(nesting types.NestingMode, secret cty.Type) func() *Thing {
		return func() *Thing {
			return NewThing(Fields{}, sdkv2.Extension{Native: NativeBlocks("v", nesting, Attributes{
				"host": {Type: cty.String, Optional: true}, "port": {Type: cty.Number, Optional: true}, "secret": {Type: secret, Optional: true},
			})})
		}
	}
	return map[string]func() *Thing{
		"list":         func() *Thing { return NewThing(Fields{"v": Optional(schema.TypeList, body)}, sdkv2.Extension{}) },
		"set":          func() *Thing { return NewThing(Fields{"v": Optional(schema.TypeSet, body)}, sdkv2.Extension{}) },
		"Nullable set": func() *Thing { return NewThing(Fields{"v": Optional(schema.TypeSet, body)}, Nullable("v.secret")) },
		"Native list":  native(types.NestingList, cty.String),
		"Native set":   native(types.NestingSet, cty.String),
		"dynamic list": native(types.NestingList, cty.DynamicPseudoType),
	}
}

func peerHCL(hostsAndSecrets string) string {
	var config strings.Builder
	for both := range strings.FieldsSeq(hostsAndSecrets) {
		host, secret, _ := strings.Cut(both, "=")
		fmt.Fprintf(&config, "v {\nhost = %q\nport = 443\nsecret = %q\n}\n", host, secret)
	}
	return config.String()
}

// secretsIn returns host=secret for each block, sorted.
func secretsIn(t testing.TB, step sdktest.Step) string {
	t.Helper()
	Must(t, step.Err())
	var all []string
	for _, p := range fixture.Must(convert.To[[]struct{ Host, Secret string }](fixture.Must(step.State.At("v")))) {
		all = append(all, p.Host+"="+p.Secret)
	}
	slices.Sort(all)
	return strings.Join(all, " ")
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
			for server, serve := range Servers {
				if thing := newPeers(); server == "plain" && (thing.Extension.Native != nil || thing.Extension.Nullable != nil) {
					continue
				}
				t.Run(c.name+"/"+kind+"/"+server, func(t *testing.T) {
					var api Answer
					var hosts []string
					for both := range strings.FieldsSeq(c.configured) {
						hosts = append(hosts, both[:1])
					}
					api.Is(peers(hosts...))
					r := api.WrittenTo(newPeers()).ApplyAll(t, serve, peerHCL(c.configured))
					Must(t, r.Plan(peerHCL(c.configured)).CheckPlan(sdktest.None, nil))
					api.Is(c.drifted)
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
	UnderEachServer(t, func(r *tofutest.Run, start func(*Thing)) {
		body := BlocksOf(Fields{
			"id": Optional(schema.TypeString, Output), "host": Optional(schema.TypeString, Required), "zone": Optional(schema.TypeString, Computed),
			"login": Optional(schema.TypeList, Single, BlocksOf(Fields{"user": Optional(schema.TypeString), "password": Optional(schema.TypeString)})),
		})
		var api Answer
		api.Is([]member{{"2", "b", "z", &login{User: "u"}}, {"1", "a", "z", &login{User: "u"}}})
		start(api.WrittenTo(NewThing(Fields{"v": Optional(schema.TypeSet, body)}, sdkv2.Extension{}), convert.Names{"password": ""}))
		const config = "v {\nhost = \"a\"\nlogin {\nuser = \"u\"\npassword = \"1\"\n}\n}\nv {\nhost = \"b\"\nlogin {\nuser = \"u\"\npassword = %q\n}\n}"
		r.Settle(fmt.Sprintf(config, "2"), sdktest.Create, nil)
		r.Settle(fmt.Sprintf(config, "3"), sdktest.Update, nil)
	})
}

func TestASecretThatIsLeftOutIsStoredAsItsStateFuncHasIt(t *testing.T) {
	UnderEachServer(t, func(r *tofutest.Run, start func(*Thing)) {
		body := BlocksOf(Fields{"host": Optional(schema.TypeString), "port": Optional(schema.TypeInt), "secret": Optional(schema.TypeString, Lowercased)})
		var api Answer
		api.Is(peers("a"))
		start(api.WrittenTo(NewThing(Fields{"v": Optional(schema.TypeList, body)}, sdkv2.Extension{})))
		r.Settle(peerHCL("a=SECRET"), sdktest.Create, sdktest.Want{"v.0.secret": "secret"})
	})
}

// Each block's secret is its own host, and the API adds, removes, reorders and edits at random.
func TestNoBlockGetsAnothersSecret(t *testing.T) {
	for kind, newPeers := range peerThings() {
		for seed := range uint64(fixture.Seeds(25)) {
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
			var api Answer
			api.Is(peers(configured...))
			r := api.WrittenTo(newPeers()).ApplyAll(t, OurServer, peerHCL(strings.Join(withSecrets(configured), " ")))
			api.Is(drifted)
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
	EachCase(t, map[string]cty.Type{"typed": cty.String, "dynamic": cty.DynamicPseudoType}, func(r *tofutest.Run, key cty.Type) {
		var api Answer
		api.Is(map[string]link{"a": {}, "b": {2}})
		native := NativeBlocks("v", types.NestingMap, Attributes{"speed_mbps": {Type: cty.Number, Optional: true}, "key": {Type: key, Optional: true}})
		api.WrittenTo(NewThing(Fields{}, sdkv2.Extension{Native: native})).Start(r)
		r.Settle("v \"a\" { key = \"1\" }\nv \"b\" {\nspeed_mbps = 2\nkey = \"2\"\n}", sdktest.Create, sdktest.Want{"v.a.speed_mbps": nil})
		api.Is(map[string]link{"b": {3}, "c": {}})
		r.Refresh(sdktest.Want{"v.b.key": "2", "v.b.speed_mbps": 3, "v.c.key": nil})
	})
}

func TestAnImportersSecretOutlivesTheFirstRead(t *testing.T) {
	for name, serve := range Servers {
		var api Answer
		api.Is(peers("b", "a"))
		thing := api.WrittenTo(peerThings()["set"]())
		thing.Importer.StateContext = func(_ context.Context, d *schema.ResourceData, _ any) ([]*schema.ResourceData, error) {
			return []*schema.ResourceData{d}, d.Set("v", []Object{{"host": "a", "secret": "1"}})
		}
		if got := secretsIn(t, thing.ApplyAll(t, serve).Import("id")); got != "a=1 b=" {
			t.Errorf("%s: got %s", name, got)
		}
	}
}

func TestAListBlockThatFitsSeveralKeepsWhatIsInItsOwnPlace(t *testing.T) {
	type rule struct {
		Zone string
		Log  bool
	}
	body := Fields{"zone": Optional(schema.TypeString, Computed), "log": Optional(schema.TypeBool)}
	thing := NewThing(Fields{"rule": Optional(schema.TypeList, BlocksOf(body))}, sdkv2.Extension{Nullable: []string{"rule.log"}})
	thing.CreateContext = CRUD(func(d *schema.ResourceData) error {
		d.SetId("id")
		return sdkv2.Set(d, "rule", []rule{{Zone: "eu"}, {}})
	})
	Must(t, thing.Instance().Apply("rule {}\nrule { log = false }").Check(sdktest.Create, sdktest.Want{"rule.0.log": nil, "rule.1.log": false}))
}
