package sdkdata_test

import (
	"errors"
	"testing"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfvalue/tfvalue/internal/sdk/sdkdata"
	"github.com/tfvalue/tfvalue/internal/testing/fixture"
	. "github.com/tfvalue/tfvalue/internal/testing/subject"
	"github.com/tfvalue/tfvalue/sdkv2"
)

func TestWhatIsYetToBeComputedIsNotKnownWhateverItsKind(t *testing.T) {
	flags := Optional(schema.TypeMap, Computed, Of(schema.TypeBool))
	thing := NewThing(Fields{"name": Optional(schema.TypeString, Computed), "flags": flags}, sdkv2.Extension{})
	root := sdkdata.NewResource(thing.Schema, fixture.Must(sdkdata.ShapeOf(thing.Resource)))
	areKnown := func(want bool) func(*schema.ResourceDiff) error {
		return func(d *schema.ResourceDiff) (err error) {
			for _, name := range []string{"name", "flags"} {
				err = errors.Join(err, Equal(name, sdkdata.IsKnown(d, root.Attr(name), name), want))
			}
			return err
		}
	}
	thing.InLastPlan(t, PlainServer, "", ``, areKnown(false))
	// The SDK would panic on the count of this map, which is no bool.
	const config = "name = \"a\"\nflags = { a = true, b = true }"
	thing.InLastPlan(t, PlainServer, config, config, areKnown(true))
}

func TestTheDOfAPlanIsFoundInAWrapperBesideOtherFields(t *testing.T) {
	type logged struct {
		other struct{ d *schema.ResourceData }
		*schema.ResourceDiff
	}
	wrapper := logged{ResourceDiff: new(schema.ResourceDiff)}
	wrapper.other.d = new(schema.ResourceData)
	if got := sdkdata.Unwrap(wrapper); got != wrapper.ResourceDiff {
		t.Errorf("got a %T", got)
	}
}
