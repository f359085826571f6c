package fast

import (
	"reflect"
	"testing"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfvalue/tfvalue/internal/sdk/sdkdata"
	"github.com/tfvalue/tfvalue/internal/testing/fixture"
	"github.com/tfvalue/tfvalue/internal/testing/literal"
)

func TestABlockIsReadAsDGetHasItOrNotAtAll(t *testing.T) {
	text := &schema.Schema{Type: schema.TypeString}
	block := &schema.Resource{Schema: map[string]*schema.Schema{
		"name": {Type: schema.TypeString, Optional: true}, "action": {Type: schema.TypeString, Optional: true, Default: "allow"},
		"id":   {Type: schema.TypeString, Computed: true},
		"port": {Type: schema.TypeInt, Optional: true}, "weight": {Type: schema.TypeFloat, Optional: true},
		"hops": {Type: schema.TypeList, Optional: true, Elem: text}, "tags": {Type: schema.TypeMap, Optional: true},
	}}
	read := func(attrs string) (any, bool) {
		reading, ok := readerOf(block)(literal.Parse(fixture.Must(sdkdata.ShapeOf(block)), attrs), true)
		return reading.Content, ok
	}

	got, ok := read(`{"port": 80, "weight": 0.5, "hops": ["a"], "tags": {"k": "v"}}`)
	want := map[string]any{"id": "", "name": "", "action": "allow", "port": 80, "weight": 0.5, "hops": []any{"a"}, "tags": map[string]any{"k": "v"}}
	if !ok || !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, %v, want %v", got, ok, want)
	}
	if got, ok := read(`{"name": "a"}`); !ok || got.(map[string]any)["port"] != 0 {
		t.Errorf("with no port: got %v, %v", got, ok)
	}
	for _, odd := range []string{
		`{}`, `{"port": 1, "name": "?"}`, `{"port": 0.5}`, `{"weight": 0.30000000000000001}`,
		`{"hops": ["", "a"]}`, `{"tags": {"a.b": "v"}}`, `{"tags": {"k": ""}}`,
	} {
		if got, ok := read(odd); ok {
			t.Errorf("%s, which the SDK changes, is read as %v", odd, got)
		}
	}
}
