package sdkdata

import (
	"testing"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfvalue/tfvalue/internal/shape"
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

func TestFieldsWithNoSchema(t *testing.T) {
	timeouts := NewUndeclared("timeouts", shape.ObjectOf(map[string]*shape.Shape{"keys": field("odd").Shape}))
	if keys := timeouts.Attr("keys"); !keys.Is(Undeclared) || !keys.Elem.Is(Undeclared) || keys.Attr("a") != nil {
		t.Errorf("got %+v", keys)
	}
	if block := field("list").Elem; block.Schema.Type != schema.TypeInvalid {
		t.Errorf("a block has the schema %+v", block.Schema)
	}
}
