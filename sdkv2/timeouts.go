package sdkv2

import (
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/hashicorp/terraform-plugin-sdk/v2/terraform"

	"github.com/tfvalue/tfvalue/internal/tree"
)

// The SDK takes up new timeouts only with a change that it sees. These do the same
// for an update that is ours alone.

// timeouts returns the configured block, or is unavailable if there is none to plan.
func (p *planning) timeouts() tree.Value {
	if p.sdk.Timeouts == nil || p.schema[schema.TimeoutsConfigKey] != nil || p.natives[schema.TimeoutsConfigKey] != nil {
		return tree.Value{}
	}
	if v := p.plan().Attr(schema.TimeoutsConfigKey); tree.IsWhollyKnown(v) {
		return v
	}
	return tree.Value{}
}

func (p *planning) withTimeouts(private []byte) []byte {
	block := p.timeouts()
	if block.Err() != nil {
		return private
	}
	configured := make(map[string]any)
	for i, limit := range block.Children() {
		if limit.State() == tree.Known {
			configured[block.Key(i)] = limit.Text()
		}
	}
	var timeouts schema.ResourceTimeout
	var diff terraform.InstanceDiff
	err := timeouts.ConfigDecode(p.sdk, terraform.NewResourceConfigRaw(map[string]any{schema.TimeoutsConfigKey: configured}))
	if err == nil {
		err = timeouts.DiffEncode(&diff)
	}
	if err != nil {
		p.check(tree.Failed(err))
		return private
	}
	return withPrivate(private, schema.TimeoutKey, diff.Meta[schema.TimeoutKey])
}
