package tfvalue_test

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/zclconf/go-cty/cty"

	"github.com/tfvalue/tfvalue"
	. "github.com/tfvalue/tfvalue/internal/testing/subject"
	"github.com/tfvalue/tfvalue/internal/testing/tofutest"
	"github.com/tfvalue/tfvalue/sdkv2"
	"github.com/tfvalue/tfvalue/value"
)

func TestAUsersKeyNeverPanics(t *testing.T) {
	keys := []string{"app.example.com/name", "a..b", ".a", "a.", "a[0]", `["x"]`, `a"b`, "", "%", "#", "k"}
	for _, key := range keys {
		body := fmt.Sprintf("tags = { %q = \"v\" }\ntls { tags = { %[1]q = \"v\" } }", key)
		NewThing(firewall(), Nullable("tags", "tls.tags")).InLastUpdate(t, OurServer, `tls {}`, body, func(d *schema.ResourceData) (err error) {
			for _, asked := range keys {
				want := value.Null[string]()
				if asked == key {
					want = value.Of("v")
				}
				err = errors.Join(err,
					Equal(asked, tfvalue.Lookup[string](d, "tags."+asked), want),
					Equal(asked, tfvalue.Get[tfvalue.Block](d, "tls").Lookup[string]("tags."+asked), want),
					Equal(asked, tfvalue.IfChanged[string](d, "tags."+asked), want.Ptr()),
					ChangeIs(d, asked == key || asked == "%" || asked == "#", "tags."+asked))
			}
			return errors.Join(err, Equal("the length", tfvalue.Get[int](d, "tags.%"), 1))
		})
	}
}

func TestAKeyWithDotsIsReadWithNoSetUp(t *testing.T) {
	NewThing(firewall(), sdkv2.Extension{}).InLastUpdate(t, PlainServer, `tags = { "a.b/c" = 1, "d.e" = 1 }`, `tags = { "a.b/c" = 2, "d.e" = 1 }`, func(d *schema.ResourceData) error {
		return errors.Join(ChangeIs(d, true, "tags.a.b/c"), ChangeIs(d, false, "tags.d.e"), Equal("a.b/c", tfvalue.Get[string](d, "tags.a.b/c"), "2"))
	})
}

func TestAMistakeInABlockPanicsWhateverTheValue(t *testing.T) {
	for _, body := range []string{``, "tls { cert = \"c\" }\nhop {}"} {
		inCreate(t, body, func(d *schema.ResourceData) (err error) {
			tls := tfvalue.Get[tfvalue.Block](d, "tls")
			for want, mistakes := range map[string][]func(){
				"tls.0.crt: no such attribute": {
					func() { tls.Get[string]("crt") }, func() { _, _ = tls.Decode[string]("crt") }, func() { _ = tls.Errorf("crt", "bad") },
				},
				"tls.0.cert: wrong type": {
					func() { tls.Lookup[int]("cert") }, func() { tls.Blocks("cert") }, func() { _, _ = tls.Decode[bool]("cert") },
				},
				"hop: wrong type":           {func() { tfvalue.Get[tfvalue.Block](d, "hop") }, func() { tfvalue.GetSetChange[tfvalue.Block](d, "hop") }},
				"rule: wrong type":          {func() { tfvalue.GetSetChange[string](d, "rule") }, func() { tfvalue.GetChange[[]int](d, "rule") }},
				"rule.0: no such attribute": {func() { tfvalue.Get[tfvalue.Block](d, "rule.0") }},
				"hop.ttl: no such attr":     {func() { tfvalue.Changed(d, "hop.ttl") }},
				"hops: no such attribute":   {func() { tfvalue.ChangedExcept(d, "hops") }, func() { _, _ = tfvalue.Decode[any](d, "hops") }},
			} {
				for i, mistake := range mistakes {
					if got := MistakeOf(mistake); got == nil || !strings.HasPrefix(got.Error(), want) {
						err = errors.Join(err, fmt.Errorf("mistake %d: got %v, want %s", i, got, want))
					}
				}
			}
			return err
		})
	}
}

func TestEachMistakeOfADecodeIsADiagnostic(t *testing.T) {
	thing := NewThing(firewall(), sdkv2.Extension{})
	thing.CreateContext = CRUD(func(d *schema.ResourceData) error {
		_, _ = tfvalue.Decode[struct {
			Other int  `json:"other"`
			Tags  bool `json:"tags"`
		}](d, "")
		return nil
	})
	step := thing.Instance().Apply(``)
	Fails(t, step.Err(), "other: wrong type")
	Must(t, Equal("diagnostics", len(step.Diagnostics), 2))
}

func TestAWrapperOfDHasAllThatNewServerAdds(t *testing.T) {
	type logged struct{ *schema.ResourceData }
	NewThing(Fields{"flag": Optional(schema.TypeBool)}, Nullable("flag")).InLastUpdate(t, OurServer, ``, `flag = false`, func(d *schema.ResourceData) error {
		return ChangeIs(logged{d}, true, "flag")
	})
}

func TestADIsReadAfterItsCallbackHasReturned(t *testing.T) {
	tofutest.Both(t, func(r *tofutest.Run) {
		thing := NewThing(Fields{}, sdkv2.Extension{Native: NativeAttribute("zones", cty.List(cty.String))})
		timedOut, late := make(chan struct{}), make(chan []string)
		thing.CreateContext = CRUD(func(d *schema.ResourceData) error {
			go func() { // as retry.RetryContext leaves one behind
				<-timedOut
				runtime.GC()
				late <- tfvalue.Get[[]string](d, "zones")
			}()
			return context.DeadlineExceeded
		})
		thing.Start(r)
		Fails(r, r.TryApply(`zones = ["a"]`).Err(), "deadline exceeded")
		close(timedOut)
		Must(r, Equal("zones", <-late, []string{"a"}))
	})
}
