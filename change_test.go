package tfvalue_test

import (
	"encoding/json"
	"errors"
	"testing"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfvalue/tfvalue"
	. "github.com/tfvalue/tfvalue/internal/testing/subject"
	"github.com/tfvalue/tfvalue/sdkv2"
	"github.com/tfvalue/tfvalue/value"
)

func TestAChangeOfAnyTypeIsOneFieldOfAMergePatch(t *testing.T) {
	const before = "tags = { a = 1, b = 2 }\ntls { tags = { k = 1 } }\nhop { zones = [\"a\"] }\n"
	for after, want := range map[string]string{
		before + `other = "x"`: `{}`,
		``:                     `{"tags":null,"tls":null,"hops":[],"zones":null}`,
		"tags = { a = 3 }\ntls { cert = \"c\" }\nhop { zones = [\"b\"] }": `{"tags":{"a":"3","b":null},"tls":{"cert":"c","tags":null},` +
			`"hops":[{"ttl":null,"zones":["b"]}],"zones":["b"]}`,
	} {
		for _, serve := range Servers {
			NewThing(firewall(), sdkv2.Extension{}).InLastUpdate(t, serve, before, after, func(d *schema.ResourceData) error {
				patch, err := json.Marshal(struct {
					Tags  value.Change[map[string]string] `json:"tags,omitzero"`
					TLS   value.Change[tfvalue.Block]     `json:"tls,omitzero"`
					Hops  value.Change[[]tfvalue.Block]   `json:"hops,omitzero"`
					Zones value.Change[[]string]          `json:"zones,omitzero"`
				}{
					tfvalue.GetChange[map[string]string](d, "tags"), tfvalue.GetChange[tfvalue.Block](d, "tls"),
					tfvalue.GetChange[[]tfvalue.Block](d, "hop"), tfvalue.GetChange[[]string](d, "hop.0.zones"),
				})
				return errors.Join(err, Equal("patch", string(patch), want))
			})
		}
	}
}

func TestIfChangedAndGetSetChangeTakeBlocks(t *testing.T) {
	const kept = "rule { name = \"kept\" }\nhop {}\n"
	for _, serve := range Servers {
		NewThing(firewall(), sdkv2.Extension{}).InLastUpdate(t, serve, kept+"rule { name = \"ssh\" }\ntls {}", kept+webRule, func(d *schema.ResourceData) error {
			added, removed := tfvalue.GetSetChange[tfvalue.Block](d, "rule")
			return errors.Join(SetChangeIs[tfvalue.Block](d, "rule", 1, 1),
				Equal("added", added[0].Get[int]("match.0.port.1.from"), 443),
				Equal("removed", removed[0].Get[string]("name"), "ssh"),
				Equal("unchanged", tfvalue.IfChanged[[]tfvalue.Block](d, "hop"), nil),
				Equal("changed", len(*tfvalue.IfChanged[[]tfvalue.Block](d, "rule")), 2),
				Equal("gone", tfvalue.IfChanged[tfvalue.Block](d, "tls").Value().IsNull(), true))
		})
	}
}
