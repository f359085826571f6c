package sdkdata

// Terraform stores private data for each object. The SDK keeps a JSON object there,
// which it builds anew in each plan and apply.

import (
	"bytes"
	"encoding/json"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/hashicorp/terraform-plugin-sdk/v2/terraform"

	"github.com/tfvalue/tfvalue/internal/tree"
)

// EditPrivate returns private data as edit leaves it. Data that is no JSON object stays
// as it is, for the SDK to report.
func EditPrivate(private []byte, edit func(entries map[string]json.RawMessage)) []byte {
	var entries map[string]json.RawMessage
	if len(private) > 0 && json.Unmarshal(private, &entries) != nil {
		return private
	}
	if entries == nil {
		entries = make(map[string]json.RawMessage)
	}
	edit(entries)
	private, _ = json.Marshal(entries) // each entry is JSON already
	return private
}

// FollowsImport reports whether private data is that of the first Read after an import.
func FollowsImport(private []byte) bool {
	return bytes.Contains(private, []byte(`"`+terraform.ImportBeforeReadMetaKey+`"`))
}

// WithTimeouts returns private data with the timeouts of a configured block in it, as
// the SDK writes them when it plans a change.
func WithTimeouts(private []byte, r *schema.Resource, block tree.Value) ([]byte, error) {
	configured := make(map[string]any)
	for i, limit := range block.Children() {
		if limit.State() == tree.Known {
			configured[block.Key(i)] = limit.Text()
		}
	}
	var timeouts schema.ResourceTimeout
	config := terraform.NewResourceConfigRaw(map[string]any{schema.TimeoutsConfigKey: configured})
	if err := timeouts.ConfigDecode(r, config); err != nil {
		return private, err
	}
	var diff terraform.InstanceDiff
	if err := timeouts.DiffEncode(&diff); err != nil {
		return private, err
	}
	encoded, err := json.Marshal(diff.Meta[schema.TimeoutKey])
	if err != nil {
		return private, err
	}
	return EditPrivate(private, func(entries map[string]json.RawMessage) { entries[schema.TimeoutKey] = encoded }), nil
}
