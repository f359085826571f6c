package value_test

import (
	"encoding/json"
	"testing"

	"github.com/tfvalue/tfvalue/value"
)

func TestAMergePatchHasNullForEachRemovedKey(t *testing.T) {
	type tags = map[string]any
	for want, c := range map[string]value.Change[tags]{
		`{}`:                                 {Old: value.Of(tags{"a": "1"}), New: value.Of(tags{"a": "1"})},
		`{"tags":null}`:                      {Old: value.Of(tags{"a": "1"})},
		`{"tags":{"a":"1"}}`:                 {New: value.Of(tags{"a": "1"})},
		`{"tags":{"a":null}}`:                {Old: value.Of(tags{"a": "1"}), New: value.Of(tags{})},
		`{"tags":{"a":"2","b":null}}`:        {Old: value.Of(tags{"a": "1", "b": "1"}), New: value.Of(tags{"a": "2"})},
		`{"tags":{"a":{"x":null,"y":true}}}`: {Old: value.Of(tags{"a": tags{"x": true}}), New: value.Of(tags{"a": tags{"y": true}})},
	} {
		got, err := json.Marshal(struct {
			Tags value.Change[tags] `json:"tags,omitzero"`
		}{c})
		if string(got) != want {
			t.Errorf("got %s, %v; want %s", got, err, want)
		}
	}
}
