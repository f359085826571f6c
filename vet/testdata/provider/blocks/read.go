package blocks

import (
	"encoding/json"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
)

func expand(d *schema.ResourceData, _ any) error {
	for _, raw := range d.Get("rule").([]any) {
		rule := raw.(map[string]any)
		_ = rule["port"].(int)
		_ = rule["prot"].(int)          // want `"rule.prot" is not in the schema of blocks_wall; did you mean "port"`
		_ = rule["port"].(int64)        // want `"rule.port" is a TypeInt in blocks_wall, so the assertion to int64 panics`
		_, _ = rule["peer"].([]any)     // want `never holds; assert \*schema.Set`
		if v, ok := rule["peers"]; ok { // want `did you mean "peer"`
			_ = v.([]any)[0].(map[string]any)["anything"]
		}
		expandPeers(rule["peer"])
		shared(rule)
	}
	if v, ok := d.GetOk("fallback"); ok {
		shared(v.([]any)[0].(map[string]any))
	}

	_ = d.Get("zones").([]any)[0].(int) // want `an element of "zones" is a TypeString`
	for _, port := range d.Get("ports").(*schema.Set).List() {
		_ = port.(string) // want `an element of "ports" is a TypeInt`
	}
	for _, tag := range d.Get("tags").(map[string]any) {
		_ = tag.(bool) // want `an element of "tags" is a TypeString`
	}
	_ = d.Get("tags").(map[string]any)["any key"].(string)
	asList(d.Get("ports"))
	asList(d.Get("zones"))

	var response map[string]any
	json.Unmarshal(nil, &response)
	_ = response["anything"].(float64)
	return nil
}

func expandPeers(v any) {
	var peers []map[string]any
	for _, peer := range v.(*schema.Set).List() {
		peers = append(peers, peer.(map[string]any))
	}
	for _, peer := range peers {
		_, _ = peer["hots"].(string) // want `"rule.peer.hots" is not`
	}
}

func hashPeer(v any) int {
	return schema.HashString(v.(map[string]any)["name"]) // want `"rule.peer.name" is not`
}

// shared serves rule, which has a weight, and fallback, which has none.
func shared(block map[string]any) {
	if block["weight"] != nil {
		_ = block["weight"].(int)
	}
	_ = block["weight"].(int) // want `"fallback.weight" is not`
	_ = block["in_neither"]   // want `in_neither" is not`
}

func asList(v any) []any {
	if set, ok := v.(*schema.Set); ok {
		return set.List()
	}
	return v.([]any)
}

func edit(d *schema.ResourceData, _ any) error {
	before, after := d.GetChange("rule.0.peer")
	for _, peer := range after.(*schema.Set).Difference(before.(*schema.Set)).List() {
		_ = peer.(map[string]any)["hots"] // want `did you mean "host"`
	}

	// What the code has stored is there, whatever the schema says.
	fallback := d.Get("fallback").([]any)[0].(map[string]any)
	fallback["note"] = "of its own"
	_ = fallback["note"].(string)
	return nil
}
