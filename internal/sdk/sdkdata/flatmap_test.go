package sdkdata

import (
	"slices"
	"testing"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
)

func TestOnlyBlankBlocksBeyondTheCountAreGhosts(t *testing.T) {
	f := field("set")
	const blocks = `[{"name":"a"},{"keys":[]}]`
	check(t, "one too many", f, WithoutGhosts(f, parse(f, blocks), 1), `[{"name":"a"}]`)
	check(t, "as many as configured", f, WithoutGhosts(f, parse(f, blocks), 2), blocks)
}

func TestTheSDKsOrderIsThatOfSetList(t *testing.T) {
	f := field("strings")
	var got []any
	for _, elem := range InSDKOrder(f, parse(f, `["a","b","c","d","e"]`)) {
		got = append(got, elem.Text())
	}
	if want := schema.NewSet(f.Schema.ZeroValue().(*schema.Set).F, got).List(); !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
