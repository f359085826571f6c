package sdkdata

import (
	"slices"
	"testing"

	"github.com/tfvalue/tfvalue/internal/testing/literal"
	"github.com/tfvalue/tfvalue/internal/tree"
)

func TestChildrenArePairedByAddressAndInASetByContent(t *testing.T) {
	const no = Unpaired
	for _, c := range []struct {
		name, attr, v, ref string
		how                Pairing
		want               []int
	}{
		{"by index", "list", `[{"name":"a"},{}]`, `[{"name":"b"}]`, Unchanged, []int{0, no}},
		{"by key", "map", `{"a":"","b":""}`, `{"b":"x","c":"x"}`, Unchanged, []int{no, 0}},
		{"by content", "set", `[{"name":"a"},{"name":"b"}]`, `[{"name":"c"},{"name":"a","port":0}]`, Unchanged, []int{1, no}},
		{"each once", "set", `[{"name":"a"},{"name":"x"}]`, `[{"name":"a"},{"name":"a","port":0}]`, Unchanged, []int{0, no}},
		{"an unknown element, as the SDK plans it", "set", `[{"name":"a","keys":["b","?"]}]`, `[{"name":"a","keys":"?"}]`, Unchanged, []int{0}},
		{"a default is not a zero", "defaulted", `[{"flag":false,"port":0},{"flag":false,"port":1}]`, `[{"flag":false},{"port":0}]`, Planned, []int{1, 0}},
		{"an edit", "set", `[{"name":"A","port":1}]`, `[{"name":"b","port":2},{"name":"a","port":1}]`, Unchanged, []int{no}},
		{"what an API has rewritten", "set", `[{"name":"A","port":1}]`, `[{"name":"b","port":2},{"name":"a","port":1}]`, Alike, []int{1}},
	} {
		f := field(c.attr)
		if got := Pair(f, parse(f, c.v), parse(f, c.ref), c.how); !slices.Equal(got, c.want) {
			t.Errorf("%s: got %v, want %v", c.name, got, c.want)
		}
	}
	if got := LeftOver([]int{2, no, 0}, 4); !slices.Equal(got, []int{1, 3}) {
		t.Errorf("left over: %v", got)
	}
}

func TestTheAttributesOfANullBlockAreNullCounterparts(t *testing.T) {
	f := field("list").Elem
	counterparts := CounterpartsIn(f, parse(f, `{"name":"a"}`), parse(f, `null`), Unchanged)
	if got := counterparts.Of(0); got.State() != tree.Null {
		t.Errorf("got %s", literal.Show(got))
	}
}

func TestAPlannedBlockIsPairedWhateverIsComputedInIt(t *testing.T) {
	f := rules()
	planned, configured := parse(f, `[{"name":"a","id":"1"},{"name":"b","id":"2"}]`), parse(f, `[{"name":"b"},{"name":"a"}]`)
	for i, j := range Pair(f, planned, configured, Planned) {
		if j == Unpaired || planned.Child(i).Attr("name").Text() != configured.Child(j).Attr("name").Text() {
			t.Errorf("block %d is paired with %d", i, j)
		}
	}
}
