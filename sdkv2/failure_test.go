package sdkv2_test

import (
	"cmp"
	"errors"
	"sync/atomic"
	"testing"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/zclconf/go-cty/cty"

	"github.com/tfvalue/tfvalue/internal/testing/fixture"
	"github.com/tfvalue/tfvalue/internal/testing/tofutest"
	"github.com/tfvalue/tfvalue/sdkv2"
	"github.com/tfvalue/tfvalue/sdkv2/sdktest"
)

// After a failed Update, Nullable and Native attributes keep their prior values unless
// Set wrote them. With d.Partial(true) they always do.

// An editOfV changes the attribute v, whose value can be read at path.
type editOfV struct {
	field         *schema.Schema // nil if v is Native
	extension     sdkv2.Extension
	before, after string
	path          string
	prior, next   any
}

var editsOfV = map[string]editOfV{
	"string":         {optional(schema.TypeString), nullable("v"), `v = "one"`, `v = "two"`, "v", "one", "two"},
	"false to unset": {optional(schema.TypeBool), nullable("v"), `v = false`, ``, "v", false, nil},
	"unset to true":  {optional(schema.TypeBool), nullable("v"), ``, `v = true`, "v", nil, true},
	"map":            {stringMap(), nullable("v"), `v = {k = "one"}`, `v = {k = "two"}`, "v.k", "one", "two"},
	"in a block":     {optional(schema.TypeList, flagAndNumber()), nullable("v.n"), `v { n = 1 }`, `v { n = 2 }`, "v.0.n", 1, 2},
	"Native":         {nil, sdkv2.Extension{Native: nativeAttribute("v", cty.String)}, `v = "one"`, `v = "two"`, "v", "one", "two"},
}

// failOnce creates the resource, fails its update after doing what beforeFailing says,
// and returns the failed step. Later updates work.
func (c editOfV) failOnce(r *tofutest.Run, beforeFailing func(*schema.ResourceData) error) (*testThing, sdktest.Step) {
	f := fields{}
	if c.field != nil {
		f["v"] = c.field
	}
	thing := newThing(f, c.extension).cannotRead()
	var failed atomic.Bool
	thing.UpdateContext = crud(func(d *schema.ResourceData) error {
		if failed.Swap(true) {
			return errors.Join(thing.send(d), setVAsPlanned(d))
		}
		return cmp.Or(beforeFailing(d), errors.New("the API is down"))
	})
	thing.start(r)
	r.Apply(c.before, sdktest.Create, sdktest.Want{c.path: c.prior})
	step := r.TryApply(c.after)
	fails(r, step.Err(), "the API is down")
	return thing, step
}

func setVAsPlanned(d *schema.ResourceData) error {
	return sdkv2.Set(d, "v", fixture.Must(sdkv2.Input(d).At("v")))
}

func (c editOfV) isPlannedAgainAfter(r *tofutest.Run, beforeFailing func(*schema.ResourceData) error) {
	thing, step := c.failOnce(r, beforeFailing)
	must(r, has(step.State, sdktest.Want{c.path: c.prior}))
	r.Settle(c.after, sdktest.Update, sdktest.Want{c.path: c.next})
	thing.holds(r, sdktest.Want{c.path: c.next})
}

func TestD9PartialUndoesSet(t *testing.T) {
	eachCase(t, editsOfV, func(r *tofutest.Run, c editOfV) {
		c.isPlannedAgainAfter(r, func(d *schema.ResourceData) error {
			defer d.Partial(true)
			return setVAsPlanned(d)
		})
	})
}

func TestD10FailedUpdateIsPlannedAgain(t *testing.T) {
	eachCase(t, editsOfV, func(r *tofutest.Run, c editOfV) {
		c.isPlannedAgainAfter(r, func(*schema.ResourceData) error { return nil })
	})
}

func TestFailedUpdateKeepsWhatSetWrote(t *testing.T) {
	eachCase(t, editsOfV, func(r *tofutest.Run, c editOfV) {
		_, step := c.failOnce(r, setVAsPlanned)
		must(r, has(step.State, sdktest.Want{c.path: c.next}))
		r.Plan(c.after, sdktest.None, nil)
	})
}

func TestFailedUpdateLeavesOtherAttributesToTheSDK(t *testing.T) {
	underEachServer(t, func(r *tofutest.Run, start func(*testThing)) {
		var down atomic.Bool
		start(flagThing().cannotRead().failsUpdatesWhile(&down))
		r.Apply(`other = "one"`, sdktest.Create, nil)
		down.Store(true)
		step := r.TryApply(`other = "two"`)
		fails(r, step.Err(), "the API is down")
		must(r, has(step.State, sdktest.Want{"other": "two"}))
	})
}
