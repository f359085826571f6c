package tfvalue_test

import (
	"errors"
	"fmt"
	"testing"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfvalue/tfvalue"
	. "github.com/tfvalue/tfvalue/internal/testing/subject"
	"github.com/tfvalue/tfvalue/sdkv2"
)

func TestGetNeverGivesANilSliceOrMap(t *testing.T) {
	inCreate(t, `hop {}`, func(d *schema.ResourceData) error {
		return errors.Join(
			Equal("tags", tfvalue.Get[map[string]string](d, "tags"), map[string]string{}),
			Equal("zones", tfvalue.Blocks(d, "hop")[0].Get[[]string]("zones"), []string{}),
			Equal("Lookup", tfvalue.Lookup[map[string]string](d, "tags").IsNull(), true))
	})
}

func sameOrder[T any](d *schema.ResourceData, path string) error {
	var want []T
	for _, elem := range d.Get(path).(*schema.Set).List() {
		want = append(want, elem.(T))
	}
	added, _ := tfvalue.GetSetChange[T](d, path)
	return errors.Join(Equal(path, tfvalue.Get[[]T](d, path), want), Equal(path+", as added", added, want))
}

func TestASetOfPrimitivesComesInTheSDKsOrder(t *testing.T) {
	backwards := Optional(schema.TypeSet, Of(schema.TypeInt))
	backwards.Set = func(x any) int { return x.(int) - 100 }
	const words, numbers = `["a", "b", "c", "d", "e", "f", ""]`, `[0, 1, 2, 3, 4, 91, 92]`
	for _, serve := range Servers {
		f := firewall()
		f["words"], f["ints"], f["floats"] = Optional(schema.TypeSet, Of(schema.TypeString)), Optional(schema.TypeSet, Of(schema.TypeInt)), Optional(schema.TypeSet, Of(schema.TypeFloat))
		f["backwards"] = backwards
		body := fmt.Sprintf("words = %s\nhop { zones = %[1]s }\nints = %s\nbackwards = %[2]s\nfloats = [0.5, 1.5, 2, 3]", words, numbers)
		NewThing(f, sdkv2.Extension{}).InLastUpdate(t, serve, ``, body, func(d *schema.ResourceData) error {
			return errors.Join(sameOrder[string](d, "words"), sameOrder[string](d, "hop.0.zones"), sameOrder[int](d, "ints"),
				sameOrder[int](d, "backwards"), sameOrder[float64](d, "floats"))
		})
	}
}
