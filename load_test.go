package tfvalue_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfvalue/tfvalue"
	. "github.com/tfvalue/tfvalue/internal/testing/subject"
	"github.com/tfvalue/tfvalue/sdkv2"
	"github.com/tfvalue/tfvalue/types"
	"github.com/tfvalue/tfvalue/value"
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

func TestMistakePanicsWithItsPathWhateverTheValue(t *testing.T) {
	for about, c := range map[string]struct {
		mistake func(sdkv2.Data)
		path    string
		cause   error // nil if the design does not name one
	}{
		"Get of a misspelt name":       {func(d sdkv2.Data) { tfvalue.Get[string](d, "othr") }, "othr", value.ErrNoAttribute},
		"Lookup of a misspelt name":    {func(d sdkv2.Data) { tfvalue.Lookup[int](d, "tls.0.prot") }, "tls.0.prot", value.ErrNoAttribute},
		"Changed of a misspelt name":   {func(d sdkv2.Data) { tfvalue.Changed(d, "s", "othr") }, "othr", value.ErrNoAttribute},
		"IfChanged of a misspelt name": {func(d sdkv2.Data) { tfvalue.IfChanged[string](d, "othr") }, "othr", value.ErrNoAttribute},
		"a wrong type":                 {func(d sdkv2.Data) { tfvalue.Get[string](d, "tls.0.port") }, "tls.0.port", value.ErrType},
		"IfChanged of a wrong type":    {func(d sdkv2.Data) { tfvalue.IfChanged[bool](d, "i") }, "i", value.ErrType},
		"a wrong element type":         {func(d sdkv2.Data) { tfvalue.Get[[]int](d, "l") }, "l", value.ErrType},
		"a slice of a map":             {func(d sdkv2.Data) { tfvalue.Lookup[[]string](d, "m") }, "m", value.ErrType},
		"an int of a float":            {func(d sdkv2.Data) { tfvalue.Get[int](d, "f") }, "f", nil},
		"a T that could overflow":      {func(d sdkv2.Data) { tfvalue.Get[int32](d, "i") }, "i", nil},
	} {
		for _, config := range []Object{nil, {"i": 1, "f": 2, "s": "x", "l": []any{"a"}, "m": Object{"k": "v"}, "tls": []any{Object{"port": 1}}}} {
			d := schema.TestResourceDataRaw(t, NewThing(MixedFields(), sdkv2.Extension{}).Schema, config)
			p := PanicOf(func() { c.mistake(d) })
			switch err, ok := p.(*value.Error); {
			case !ok:
				t.Errorf("%s in %v: the panic is %v", about, config, p)
			case !strings.HasPrefix(err.Path(), c.path):
				t.Errorf("%s in %v: the path is %q", about, config, err.Path())
			case c.cause != nil && !errors.Is(err, c.cause):
				t.Errorf("%s in %v: %v is not %v", about, config, err, c.cause)
			}
		}
	}
}

// A user could give these a value that T cannot hold, so no value may let them pass.
func TestReadThatAUserCouldBreakIsRefusedWhateverTheValue(t *testing.T) {
	thing := NewThing(Fields{}, sdkv2.Extension{Native: &types.Block{Attributes: Attributes{"any": Anything.Attributes["any"], "n": Numbered.Attributes["n"]}}})
	for path, read := range map[string]func(*schema.ResourceData){
		"any": func(d *schema.ResourceData) { tfvalue.Get[string](d, "any") },
		"n":   func(d *schema.ResourceData) { tfvalue.Get[int](d, "n") },
	} {
		thing.CreateContext = CRUD(func(d *schema.ResourceData) error {
			read(d)
			return thing.Send(d)
		})
		for _, config := range []string{``, "any = \"x\"\nn = 1"} {
			Fails(t, thing.Instance().Apply(config).Err(), path+": ")
		}
	}
}

func TestAWrongGoTypeIsToldWhatToUse(t *testing.T) {
	d := schema.TestResourceDataRaw(t, MixedFields(), nil)
	for path, remedy := range map[string]string{
		"i": "is read as int or int64", "f": "is read as float64", "s": "a string is read as string", "tls": "read as []Block", "": "no such attribute",
	} {
		Fails(t, PanicOf(func() { tfvalue.Get[bool](d, path) }).(error), remedy)
	}
	Fails(t, PanicOf(func() { tfvalue.Get[string](d, "l") }).(error), "a list of string is read as a slice")
}
