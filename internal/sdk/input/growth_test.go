package input_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"testing"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/zclconf/go-cty/cty"

	"github.com/tfvalue/tfvalue/internal/testing/fixture"
	. "github.com/tfvalue/tfvalue/internal/testing/subject"
	"github.com/tfvalue/tfvalue/sdkv2"
	"github.com/tfvalue/tfvalue/sdkv2/sdktest"
	"github.com/tfvalue/tfvalue/value"
)

// Cost is measured by what is allocated, which does not depend on the machine's load.

// costOfEachKey returns the bytes that each callback allocates to read every key of
// a map of n entries.
func costOfEachKey(t *testing.T, thing *Thing, serve ServerFunc, n int, keyFormat, pathFormat string) map[string]uint64 {
	costs := map[string]uint64{}
	measure := func(callback string, d sdkv2.Data, wanted string, changed bool) (err error) {
		costs[callback], _ = AllocatedBy(func() {
			for i := 0; i < n && err == nil; i++ {
				path := fmt.Sprintf(pathFormat, fmt.Sprintf(keyFormat, i))
				got, getErr := value.Get[string](sdkv2.Input(d), path)
				if err = errors.Join(getErr, ChangeIs(d, changed, path)); err == nil && got != value.Of(wanted) {
					err = fmt.Errorf("%s in %s: got %v", path, callback, got)
				}
			}
		})
		return err
	}
	config := func(v string) string {
		entries := Object{}
		for i := range n {
			entries[fmt.Sprintf(keyFormat, i)] = v
		}
		return "m = " + string(fixture.Must(json.Marshal(entries)))
	}
	thing.CannotRead().CustomizeDiff = nil
	r := fixture.Must(sdktest.New(serve(thing), "")).Resource("test_thing")
	Must(t, r.Apply(config("old")).Err())

	thing.ReadContext = CRUD(func(d *schema.ResourceData) error { return measure("Read", d, "old", false) })
	thing.Customize(func(d *schema.ResourceDiff) error { return measure("CustomizeDiff", d, "new", true) })
	thing.UpdateContext = CRUD(func(d *schema.ResourceData) error {
		return errors.Join(measure("Update", d, "new", true), sdkv2.Set(d, "m", fixture.Must(sdkv2.Input(d).At("m"))), measure("Update after Set", d, "new", true))
	})
	stored := r.Stored
	r = fixture.Must(sdktest.New(serve(thing), "")).Resource("test_thing")
	r.Stored = stored
	Must(t, r.Apply(config("new")).Check(sdktest.Update, nil))
	return costs
}

func TestAllocationsToReadEachKeyGrowLinearly(t *testing.T) {
	fixture.SkipSlow(t)
	fixture.SkipAllocs(t)
	sdkMap := func() *Thing { return NewThing(Fields{"m": StringMap()}, sdkv2.Extension{}) }
	for name, c := range map[string]struct {
		thing *Thing
		serve ServerFunc
	}{
		"plain":     {sdkMap(), (*Thing).PlainServer},
		"NewServer": {sdkMap(), (*Thing).Server},
		"Nullable":  {NewThing(Fields{"m": StringMap()}, Nullable("m")), (*Thing).Server},
		"Native":    {NewThing(Fields{}, sdkv2.Extension{Native: NativeAttribute("m", cty.Map(cty.String))}), (*Thing).Server},
	} {
		for spelling, formats := range map[string][2]string{"bare": {"k%d", "m.%s"}, "quoted": {"k%d", "m[%q]"}, "dotted": {"k.%d", "m[%q]"}} {
			t.Run(name+"/"+spelling, func(t *testing.T) {
				// Four times the keys cost 4 times as much if linear, and 16 if quadratic.
				const n, limit, noise = 100, 8, 64 << 10
				small, large := costOfEachKey(t, c.thing, c.serve, n, formats[0], formats[1]), costOfEachKey(t, c.thing, c.serve, 4*n, formats[0], formats[1])
				for callback, cost := range large {
					if cost > limit*small[callback]+noise {
						t.Errorf("%s: %d bytes for %d keys, and %d for %d", callback, small[callback], n, cost, 4*n)
					}
				}
			})
		}
	}
}
