package sdkdata

import (
	"testing"
)

func TestAPathLeadsToItsFieldWhoseOwnPathHasNoIndex(t *testing.T) {
	f := field("list")
	for path, want := range map[string]string{"": "list", "0": "list", "0.port": "list.port", "0.keys.1": "list.keys"} {
		if got := f.Below(path, 0).Path(); got != want {
			t.Errorf("%q: got %q, want %q", path, got, want)
		}
	}
	for _, path := range []string{"#", "0.keys.#", "0.absent"} {
		if got := f.Below(path, 0); got != nil {
			t.Errorf("%q: got %s", path, got.Path())
		}
	}
}
