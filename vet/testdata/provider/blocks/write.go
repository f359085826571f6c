package blocks

import (
	"os"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
)

func flatten(d *schema.ResourceData, _ any) error {
	d.Set("rule", flattenRules(os.Args))

	fallback := map[string]any{"port": 1, "scratch": true}
	delete(fallback, "scratch")
	d.Set("fallback", []any{fallback})
	d.Set("fallback", []map[string]int{{"prot": 1}}) // want `Set: "fallback.prot" is not in the schema of blocks_wall; did you mean "port"`
	d.Set("tags", map[string]any{"any key": "a"})

	if len(os.Args) == 0 {
		return nil
	}
	write(d, "fallback", []any{map[string]any{"por": 1}}) // want `"fallback.por" is not`

	flat := map[string]any{
		"zones": []string{},
		"zone":  "", // want `Set: "zone" is not in the schema of blocks_wall`
	}
	for key, v := range flat {
		d.Set(key, v)
	}
	return nil
}

func write(d *schema.ResourceData, key string, v any) { d.Set(key, v) }

func flattenRules(hosts []string) []map[string]any {
	rules := make([]map[string]any, len(hosts))
	for i, host := range hosts {
		rules[i] = map[string]any{
			"port":   "80",            // want `"rule.port" is a TypeInt in blocks_wall, and cannot be set to a value of type string`
			"weight": (*os.File)(nil), // it is replaced wherever it is not nil
		}
		if host != "" {
			rules[i]["weight"] = 1
			rules[i]["peer"] = flattenPeers(host)
			rules[i]["wieght"] = 2 // want `did you mean "weight"`
		}
	}
	return rules
}

func flattenPeers(host string) *schema.Set {
	peers := schema.NewSet(hashPeer, []any{map[string]any{"hots": host}}) // want `"rule.peer.hots" is not`
	peers.Add(map[string]any{"host": []byte(host)})                       // want `cannot be set to a value of type \[\]byte`
	return peers
}
