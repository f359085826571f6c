package sdkdata

import (
	"errors"
	"slices"
	"testing"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfvalue/tfvalue/internal/tree"
)

func TestOnlyBlankBlocksBeyondTheCountAreGhosts(t *testing.T) {
	f := field("set")
	const blocks = `[{"name":"a"},{"keys":[]}]`
	check(t, "one too many", f, WithoutGhosts(f, parse(f, blocks), 1), `[{"name":"a"}]`)
	if n := WithoutGhosts(f, parse(f, `[{"name":"a"},{"keys":[]},{"port":0}]`), 2).Len(); n != 2 {
		t.Errorf("beside a blank block that is configured, %d are left", n)
	}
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

func TestTheSDKMayLoseBlankEntriesAndBlankSetBlocks(t *testing.T) {
	for _, c := range []struct {
		attr, v, want string
		dropped       int
	}{
		{"maps", `[{"a":"x","b":"","%":"x"}]`, `[{"a":"x"}]`, 2},
		{"set", `[{"name":"a"},{"port":0}]`, `[{"name":"a"}]`, 1},
		{"list", `[{}]`, `[{}]`, 0},
	} {
		f := field(c.attr)
		got, dropped := WithoutWhatTheSDKLoses(parse(f, c.v))
		if check(t, c.v, f, got, c.want); dropped != c.dropped {
			t.Errorf("%s: dropped %d, want %d", c.v, dropped, c.dropped)
		}
	}
}

func TestOnlyElementsThatCollideByAccidentArePutBack(t *testing.T) {
	const one, both = `["plumless"]`, `["plumless","buckeroo"]`
	for attr, want := range map[string]string{"strings": both, "hashed": one, "lowered": one} {
		f := field(attr)
		check(t, attr, f, WithCollided(f, parse(f, one), parse(f, both)), want)
	}
}

func TestWhatTheSDKCannotStoreHasNoChecksum(t *testing.T) {
	wrong := *field("strings")
	wrong.Schema = &schema.Schema{Type: schema.TypeBool}
	if err := AsStored(&wrong, parse(&wrong, `["a"]`)).Err(); !errors.Is(err, ErrPanic) {
		t.Errorf("AsStored: %v", err)
	}
	if sum, ok := checksum(&wrong, tree.FromVerbatim("a")); ok {
		t.Errorf("the checksum is %d", sum)
	}
}
