package input_test

import (
	"context"
	"errors"
	"fmt"
	"sync/atomic"
	"testing"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfvalue/tfvalue/internal/testing/crossplane"
	"github.com/tfvalue/tfvalue/internal/testing/fixture"
	. "github.com/tfvalue/tfvalue/internal/testing/subject"
	"github.com/tfvalue/tfvalue/internal/testing/tofutest"
	"github.com/tfvalue/tfvalue/sdkv2"
	"github.com/tfvalue/tfvalue/sdkv2/sdktest"
	"github.com/tfvalue/tfvalue/value"
)

func TestAStateFromBeforeADefaultHasNone(t *testing.T) {
	for _, serve := range Servers {
		thing := NewThing(Fields{"mtu": Optional(schema.TypeInt, Defaults(0))}, sdkv2.Extension{})
		thing.ReadContext = CRUD(func(d *schema.ResourceData) error { return ReadsAs(d, "mtu", value.Null[int]()) })
		r := thing.ApplyAll(t, serve)
		r.Stored = sdktest.Stored{Attributes: `{"id": "id"}`}
		Must(t, r.Refresh().Err())
	}
}

func TestWhatWasNeverSetStaysNullOnTheSecondApply(t *testing.T) {
	UnderEachServer(t, func(r *tofutest.Run, start func(*Thing)) {
		f := OneOfEachType()
		f["block"] = Optional(schema.TypeList, FlagAndNumber())
		thing := NewThing(f, sdkv2.Extension{})
		start(thing)
		unset := sdktest.Want{"b": nil, "i": nil, "s": nil, "l": nil, "u": nil, "m": nil, "block.0.flag": nil}
		r.Apply("other = \"a\"\nblock { n = 1 }", sdktest.Create, nil)
		thing.Holds(r, unset)
		r.Apply("other = \"b\"\nblock { n = 1 }", sdktest.Update, nil)
		thing.Holds(r, unset)

		// The SDK plans nothing for these zeros, but they go out with the next update.
		r.Apply("b = false\ni = 0\ns = \"\"\nl = []\nu = []\nm = {}\nblock {\nn = 1\nflag = false\n}", sdktest.Update, nil)
		thing.Holds(r, sdktest.Want{"b": false, "i": 0, "s": "", "l": []any{}, "u": []any{}, "m": Object{}, "block.0.flag": false})
		r.Apply("b = true\ni = 1\ns = \"x\"\nl = [\"x\"]\nu = [\"x\"]\nm = {k = \"x\"}\nblock { flag = true }", sdktest.Update, nil)
		r.Apply("block { n = 1 }", sdktest.Update, nil)
		thing.Holds(r, unset)
	})
}

func TestDefaultAndComputedZerosAreNotUnset(t *testing.T) {
	UnderEachServer(t, func(r *tofutest.Run, start func(*Thing)) {
		thing := NewThing(Fields{"defaulted": Optional(schema.TypeBool, Defaults(false)), "kept": Optional(schema.TypeBool, Computed)}, sdkv2.Extension{})
		start(thing)
		r.Apply(`kept = false`, sdktest.Create, nil)
		r.Apply(`other = "x"`, sdktest.Update, nil)
		thing.Holds(r, sdktest.Want{"defaulted": false, "kept": false})
	})
}

func TestUnderCrossplaneAnUpdateKeepsAConfiguredFalse(t *testing.T) {
	thing := TLSThing().InUpdate(func(d *schema.ResourceData) error {
		return errors.Join(ReadsAs(d, "tls.0.verify", value.Of(false)), ReadsAs(d, "tls.0.retries", value.Of(0)), ReadsAs(d, "tls.0.sni", value.Null[string]()),
			ReadsAs(d, "flag", value.Of(false)), ReadsAs(d, "zone", value.Of("z")), ChangeIs(d, false, "flag", "zone", "tls.0.verify"))
	})
	m := crossplane.New(thing.Resource)
	Reconcile(t, m, TLSParameters("a", 443))
	Reconcile(t, m, TLSParameters("a", 8443))
	thing.Holds(t, sdktest.Want{"tls.0.port": 8443, "tls.0.verify": false})
	m.Restart()
	Reconcile(t, m, TLSParameters("b", 8443))
	thing.Holds(t, sdktest.Want{"name": "b", "tls.0.port": 8443, "tls.0.verify": false})
}

func TestADefaultOfZeroIsNotNull(t *testing.T) {
	body := func() Fields {
		return Fields{"s": Optional(schema.TypeString, Defaults("")), "b": Optional(schema.TypeBool, Defaults(false))}
	}
	f := body()
	f["l"] = Optional(schema.TypeList, BlocksOf(body()))
	check := func(d sdkv2.Data) error {
		for _, prefix := range []string{"", "l.0."} {
			s, b := fixture.Must(value.Get[string](sdkv2.Input(d), prefix+"s")), fixture.Must(value.Get[bool](sdkv2.Input(d), prefix+"b"))
			if s != value.Of("") || b != value.Of(false) {
				return fmt.Errorf("%T has %v and %v at %q", d, s, b, prefix)
			}
		}
		return nil
	}
	thing := NewThing(f, sdkv2.Extension{}).Customize(func(d *schema.ResourceDiff) error { return check(d) })
	thing.CreateContext = CRUD(func(d *schema.ResourceData) error { return errors.Join(check(d), thing.Send(d)) })
	for _, server := range []tfprotov5.ProviderServer{thing.Server(), thing.Provider.GRPCProvider()} {
		Must(t, fixture.Must(sdktest.New(server, "")).Resource("test_thing").Apply(`l {}`).Err())
	}
}

func TestAConfiguredEmptyStringIsNotYetToBeComputed(t *testing.T) {
	thing := NewThing(Fields{"name": Optional(schema.TypeString, Computed)}, Nullable("name"))
	thing.InLastPlan(t, OurServer, "", `name = ""`, func(d *schema.ResourceDiff) error {
		return errors.Join(ReadsAs(d, "name", value.Of("")), ReadsAs(d, "id", value.Unknown[string]()))
	})
}

func TestFalseIsSentOnCreate(t *testing.T) {
	tofutest.Both(t, func(r *tofutest.Run) {
		thing := NewThing(Fields{"flag": Optional(schema.TypeBool)}, sdkv2.Extension{}).Start(r)
		r.Settle(`flag = false`, sdktest.Create, sdktest.Want{"flag": false})
		thing.Holds(r, sdktest.Want{"flag": false})
	})
}

func TestAProvidersOwnFalseIsNotUnset(t *testing.T) {
	tofutest.Both(t, func(r *tofutest.Run) {
		for config, want := range []bool{true, false} {
			var got atomic.Bool
			thing := FlagThing()
			thing.Provider.Schema = Fields{"insecure": Optional(schema.TypeBool)}
			thing.Provider.ConfigureContextFunc = func(_ context.Context, d *schema.ResourceData) (any, diag.Diagnostics) {
				insecure, err := value.Get[bool](sdkv2.Input(d), "insecure")
				got.Store(insecure.Or(true))
				return nil, sdkv2.Diagnostics(errors.Join(err, Has(sdkv2.Config(d), Object{"insecure": insecure})))
			}
			r.Start(thing.Server(), []string{"", "insecure = false"}[config], "test_thing")
			if r.Plan(``, sdktest.Create, nil); got.Load() != want {
				r.Errorf("got %v, want %v", got.Load(), want)
			}
		}
	})
}

func TestAnEmptyBlockIsOneBlockOfNulls(t *testing.T) {
	tofutest.Both(t, func(r *tofutest.Run) {
		thing := NewThing(Fields{"b": Optional(schema.TypeList, Single, BlocksOf(Fields{"n": Optional(schema.TypeInt), "s": Optional(schema.TypeString)}))}, sdkv2.Extension{}).Start(r)
		r.Settle(`b {}`, sdktest.Create, sdktest.Want{"b.#": 1})
		thing.Holds(r, sdktest.Want{"b": []Object{{}}})
	})
}

func TestOmittedComputedBlocksAreEmptyAndNotNull(t *testing.T) {
	tofutest.Both(t, func(r *tofutest.Run) {
		body := BlocksOf(Fields{"n": Optional(schema.TypeInt)})
		thing := NewThing(Fields{"l": Optional(schema.TypeList, Computed, body), "u": Optional(schema.TypeSet, Computed, body), "zones": Optional(schema.TypeSet, Computed, Of(schema.TypeString))}, sdkv2.Extension{}).Start(r)
		r.Settle(``, sdktest.Create, nil)
		thing.Holds(r, sdktest.Want{"l.#": 0, "u.#": 0, "zones": nil})
	})
}
