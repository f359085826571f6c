package value_test

import (
	"slices"
	"testing"

	"github.com/zclconf/go-cty/cty"

	"github.com/tfvalue/tfvalue/value"
)

// blocksAt returns the key and the port of each block at path.
func blocksAt(t *testing.T, v value.Value, path string) (keys []string, ports []int) {
	t.Helper()
	err := v.Read(func(r *value.Reader) {
		for block := range r.Blocks(path) {
			keys, ports = append(keys, block.Key()), append(ports, block.Int("port").OrZero())
		}
	})
	if err != nil {
		t.Errorf("%s: %v", path, err)
	}
	return keys, ports
}

func TestBlocksOfEachNesting(t *testing.T) {
	object := cty.ObjectVal(map[string]cty.Value{
		"single":   port("1"),
		"absent":   cty.NullVal(rule),
		"list":     cty.ListVal([]cty.Value{port("1"), port("2")}),
		"labelled": cty.MapVal(map[string]cty.Value{"west": port("2"), "east": port("1")}),
	})
	for _, v := range []value.Value{value.FromCty(object), flat(object)} {
		for path, want := range map[string]struct {
			keys  []string
			ports []int
		}{
			"single":   {[]string{""}, []int{1}},
			"absent":   {},
			"list":     {[]string{"", ""}, []int{1, 2}},
			"labelled": {[]string{"east", "west"}, []int{1, 2}},
		} {
			keys, ports := blocksAt(t, v, path)
			if !slices.Equal(keys, want.keys) {
				t.Errorf("%s: got keys %q, want %q", path, keys, want.keys)
			}
			if !slices.Equal(ports, want.ports) {
				t.Errorf("%s: got ports %v, want %v", path, ports, want.ports)
			}
		}
	}
}

func TestKeyOfAReaderThatIsNoBlock(t *testing.T) {
	readers := []*value.Reader{nil, {}}
	_ = flat(sample).Read(func(r *value.Reader) { readers = append(readers, r) })
	for i, r := range readers {
		if key := r.Key(); key != "" {
			t.Errorf("reader %d: got %q", i, key)
		}
	}
}

func TestACollectionWithABadElementReadsAsNull(t *testing.T) {
	err := flat(sample).Read(func(r *value.Reader) {
		if got := value.Slice[string](r, "holes"); !got.IsNull() {
			t.Errorf("got %v", got)
		}
	})
	if err == nil {
		t.Error("the null element was not reported")
	}
}
