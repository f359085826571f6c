package tfvalue_test

import (
	"errors"
	"fmt"
	"log/slog"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/hashicorp/terraform-plugin-sdk/v2/terraform"
	"github.com/zclconf/go-cty/cty"

	"github.com/tfvalue/tfvalue"
	"github.com/tfvalue/tfvalue/convert"
	"github.com/tfvalue/tfvalue/internal/testing/fixture"
	. "github.com/tfvalue/tfvalue/internal/testing/subject"
	"github.com/tfvalue/tfvalue/internal/testing/tofutest"
	"github.com/tfvalue/tfvalue/sdkv2"
	"github.com/tfvalue/tfvalue/sdkv2/sdktest"
	"github.com/tfvalue/tfvalue/types"
	"github.com/tfvalue/tfvalue/value"
)

// firewall has blocks three deep: rule, match and port.
func firewall() Fields {
	port := Optional(schema.TypeList, BlocksOf(Fields{"from": Optional(schema.TypeInt)}))
	match := Optional(schema.TypeList, Single, BlocksOf(Fields{"port": port, "labels": StringMap()}))
	return Fields{
		"rule": Optional(schema.TypeSet, BlocksOf(Fields{"name": Optional(schema.TypeString), "log": Optional(schema.TypeBool), "match": match})),
		"hop":  Optional(schema.TypeList, BlocksOf(Fields{"ttl": Optional(schema.TypeInt), "zones": Optional(schema.TypeSet, Of(schema.TypeString))})),
		"tls":  Optional(schema.TypeList, Single, BlocksOf(Fields{"cert": Optional(schema.TypeString), "tags": StringMap()})),
		"tags": StringMap(),
	}
}

const webRule = "rule {\nname = \"web\"\nlog = false\nmatch {\nport { from = 80 }\nport { from = 443 }\n}\n}\n"

// inCreate runs check in the Create of body, under each server.
func inCreate(t *testing.T, body string, check func(d *schema.ResourceData) error) {
	t.Helper()
	for _, serve := range Servers {
		thing := NewThing(firewall(), sdkv2.Extension{})
		thing.CreateContext = CRUD(func(d *schema.ResourceData) error { return errors.Join(check(d), thing.Send(d)) })
		thing.ApplyAll(t, serve, body)
	}
}

func TestBlocksAreReadAtAnyDepthInEveryCallback(t *testing.T) {
	UnderEachServer(t, func(r *tofutest.Run, start func(*Thing)) {
		var seen Sightings
		check := func(d sdkv2.Data) error {
			var got []string
			for _, rule := range tfvalue.Blocks(d, "rule") {
				for _, port := range rule.Get[tfvalue.Block]("match").Blocks("port") {
					got = append(got, fmt.Sprint(rule.Get[string]("name"), " ", rule.Lookup[bool]("log"), port.Get[int]("from")))
				}
			}
			seen.Add(Equal("ports", got, []string{"web false 80", "web false 443"}))
			return nil
		}
		thing := NewThing(firewall(), sdkv2.Extension{}).Customize(func(d *schema.ResourceDiff) error { return check(d) })
		thing.ReadsWith(func(d *schema.ResourceData) error { return errors.Join(check(d), thing.Fetch(d), check(d)) })
		thing.DeleteContext = CRUD(func(d *schema.ResourceData) error { return check(d) })
		start(thing)
		r.Apply(webRule, sdktest.Create, nil)
		r.Apply(webRule+`other = "x"`, sdktest.Update, nil)
		r.Destroy()
		seen.Check(r)
	})
}

func TestInABlockThatIsNotThereEveryPathIsNull(t *testing.T) {
	inCreate(t, ``, func(d *schema.ResourceData) (err error) {
		for _, tls := range []tfvalue.Block{{}, tfvalue.Get[tfvalue.Block](d, "tls"), tfvalue.Get[tfvalue.Block](d, "tls.3")} {
			cert, errDecode := tls.Decode[*string]("cert")
			err = errors.Join(err, errDecode, Equal("Decode", cert, nil),
				Equal("Lookup", tls.Lookup[string]("cert"), value.Null[string]()),
				Equal("Get", tls.Get[map[string]string]("tags"), map[string]string{}),
				Equal("Value", tls.Value().IsNull(), true),
				Equal("Key", tls.Key(), ""))
		}
		return errors.Join(err,
			Equal("tls", tfvalue.Lookup[tfvalue.Block](d, "tls").IsNull(), true),
			Equal("rule", tfvalue.Blocks(d, "rule"), []tfvalue.Block{}),
			Equal("in the zero Block", tfvalue.Block{}.Get[tfvalue.Block]("a").Blocks("b"), []tfvalue.Block{}))
	})
}

func TestUnknownBlocksAreNoneAndLookupSaysSo(t *testing.T) {
	const body = "dynamic \"tls\" {\nfor_each = unknown([1])\ncontent { cert = \"c\" }\n}"
	for _, serve := range Servers {
		NewThing(firewall(), sdkv2.Extension{}).InLastPlan(t, serve, "", body, func(d *schema.ResourceDiff) error {
			_, err := tfvalue.Decode[[]struct {
				Cert string `json:"cert"`
			}](d, "tls")
			return errors.Join(IsError(err, value.ErrUnknown),
				Equal("Blocks", len(tfvalue.Blocks(d, "tls")), 0),
				Equal("Lookup", tfvalue.Lookup[[]tfvalue.Block](d, "tls").IsUnknown(), true),
				Equal("below", tfvalue.Get[tfvalue.Block](d, "tls").Lookup[string]("cert"), value.Unknown[string]()))
		})
	}
}

func TestABlockDoesNotSeeALaterWrite(t *testing.T) {
	inCreate(t, `tls { cert = "old" }`, func(d *schema.ResourceData) error {
		before := tfvalue.Get[tfvalue.Block](d, "tls")
		return errors.Join(d.Set("tls", []any{Object{"cert": "new"}}),
			Equal("before", before.Get[string]("cert"), "old"),
			Equal("after", tfvalue.Get[tfvalue.Block](d, "tls").Get[string]("cert"), "new"))
	})
}

func TestAnErrorInABlockHasTheWholePathFromTheResource(t *testing.T) {
	type hop struct {
		TTL uint8 `json:"ttl"`
	}
	second := func(_ any, err error) error { return err }
	inCreate(t, webRule+"hop {}\nhop { ttl = 256 }", func(d *schema.ResourceData) (err error) {
		last, port := tfvalue.Blocks(d, "hop")[1], tfvalue.Blocks(d, "rule")[0].Blocks("match.0.port")[1]
		for want, errs := range map[string][]error{
			"hop.1.ttl": {
				second(tfvalue.Decode[struct {
					Hop []hop `json:"hop"`
				}](d, "")), second(tfvalue.Decode[[]hop](d, "hop")),
				second(last.Decode[hop]("")), second(last.Decode[uint8]("ttl")), second(convert.To[hop](last.Value())),
				second(convert.To[[]hop](fixture.Must(sdkv2.Input(d).At("hop")))), last.Errorf("ttl", "too long"),
			},
			"rule.*.match.0.port.1.from": {second(port.Decode[uint8]("from")), port.Errorf("from", "closed")},
			`tls.0.tags["a.b"]`:          {tfvalue.Get[tfvalue.Block](d, "tls").Errorf("tags.a.b", "missing")},
		} {
			for i, got := range errs {
				if located, ok := errors.AsType[*value.Error](got); !ok || located.Path() != want {
					err = errors.Join(err, fmt.Errorf("error %d at %s: got %v", i, want, got))
				}
			}
		}
		own := last.Errorf("ttl", "%d is %w", 256, value.ErrRange)
		return errors.Join(err, IsError(own, value.ErrRange), Equal("steps of the diagnostic", len(sdkv2.Diagnostics(own)[0].AttributePath), 3))
	})
}

func TestNativeBlocksHaveTheirLabelsWhateverTheirTypes(t *testing.T) {
	for _, extra := range []cty.Type{cty.String, cty.DynamicPseudoType} {
		body := types.Block{Attributes: Attributes{"mbps": {Type: cty.Number, Optional: true}, "extra": {Type: extra, Optional: true}}}
		thing := NewThing(Fields{}, sdkv2.Extension{Native: &types.Block{BlockTypes: map[string]*types.NestedBlock{
			"link": {Nesting: types.NestingMap, Block: body}, "spare": {Nesting: types.NestingList, Block: body}, "main": {Nesting: types.NestingSingle, Block: body},
		}}})
		thing.InLastUpdate(t, OurServer, ``, "link \"wan\" { mbps = 1 }\nlink \"a.b\" { extra = \"x\" }\nmain { mbps = 2 }", func(d *schema.ResourceData) error {
			links := tfvalue.Blocks(d, "link")
			return errors.Join(
				Equal("labels", []string{links[0].Key(), links[1].Key(), tfvalue.Get[tfvalue.Block](d, "link.wan").Key()}, []string{"a.b", "wan", "wan"}),
				Equal("mbps", links[1].Get[float64]("mbps"), 1),
				Equal("the path of an error", links[0].Errorf("mbps", "slow").Error(), `link["a.b"].mbps: slow`),
				Equal("no such label", tfvalue.Lookup[float64](d, "link.lan.mbps"), value.Null[float64]()),
				Equal("no such index", tfvalue.Lookup[float64](d, "spare.0.mbps"), value.Null[float64]()),
				Equal("a single block", tfvalue.Blocks(d, "main")[0].Get[float64]("mbps"), 2))
		})
	}
}

func TestABlockPrintsNoContent(t *testing.T) {
	inCreate(t, `tls { cert = "s3cret" }`, func(d *schema.ResourceData) error {
		tls := tfvalue.Get[tfvalue.Block](d, "tls")
		type private struct{ tls tfvalue.Block }
		var out strings.Builder
		for _, x := range []any{tls, &tls, []tfvalue.Block{tls}, private{tls}, &private{tls}, value.Of(tls), struct{ TLS tfvalue.Block }{tls}} {
			for _, verb := range []string{"%v", "%+v", "%#v", "%s", "%q", "%d"} {
				fmt.Fprintf(&out, verb, x)
			}
			slog.New(slog.NewTextHandler(&out, nil)).Info("", "x", x)
			slog.New(slog.NewJSONHandler(&out, nil)).Info("", "x", x)
		}
		return errors.Join(Equal("printed", strings.Contains(out.String(), "s3cret"), false), Equal("blocks", fmt.Sprint(tls, tfvalue.Block{}), "Block Block(null)"))
	})
}

func TestAllocationsOfAScalarInABlock(t *testing.T) {
	fixture.SkipAllocs(t)
	inCreate(t, webRule, func(d *schema.ResourceData) error {
		rule := tfvalue.Blocks(d, "rule")[0]
		port := rule.Blocks("match.0.port")[1]
		return Equal("allocations", testing.AllocsPerRun(100, func() {
			rule.Get[string]("name")
			rule.Lookup[bool]("log")
			port.Get[int]("from")
		}), 0)
	})
}

func TestBlocksThatJSONLeavesNullAreNone(t *testing.T) {
	r := &schema.Resource{Schema: Fields{"b": Optional(schema.TypeList, BlocksOf(Fields{"n": Optional(schema.TypeInt)}))}}
	d := r.Data(&terraform.InstanceState{RawConfig: fixture.Must(schema.JSONMapToStateValue(Object{}, r.CoreConfigSchema()))})
	for _, view := range []value.Value{sdkv2.Config(d), sdkv2.Input(d)} {
		Must(t, errors.Join(Has(view, sdktest.Want{"b.0.n": nil}), Equal("b", fixture.Must(fixture.Must(view.At("b")).Len()), 0)))
	}
	Must(t, Equal("b", tfvalue.Blocks(d, "b"), []tfvalue.Block{}))
}
