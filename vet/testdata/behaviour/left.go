package main

import (
	"fmt"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
)

// Each read here would send something else if it were converted.
func left(d *schema.ResourceData) {
	for _, tls := range d.Get("tls").([]any) {
		if tls != nil {
			send("an empty block is nil", tls.(map[string]any)["cert"].(string))
		}
	}
	for _, host := range d.Get("hosts").([]any) {
		if s, ok := host.(string); ok {
			send(`"" is nil`, s)
		}
	}
	for _, host := range d.Get("hosts").([]any) {
		send("nil is passed on", host)
	}
	send("a copier drops nil", present(d.Get("hosts").([]any)))
	send("nil is printed", fmt.Sprintf("%q", d.Get("hosts").([]any)))
	send("a list is passed on", d.Get("hosts").([]any))
	send("a key is absent", d.Get("tags").(map[string]any)["absent"])

	o, n := d.GetChange("folded")
	send("a hash of its own", n.(*schema.Set).Difference(o.(*schema.Set)).Len())

	for _, raw := range d.Get("rule").([]any) {
		rule := raw.(map[string]any)
		delete(rule, "note")
		_, ok := rule["note"].(string)
		send("a block is changed", ok)
	}

	_, exists := d.GetOkExists("public")
	send("GetOkExists", exists)
}

func nonEmpty(list []any) []string {
	out := make([]string, 0, len(list))
	for _, v := range list {
		if s, ok := v.(string); ok && s != "" {
			out = append(out, s)
		}
	}
	return out
}

func orNil(list []any) []string {
	var out []string
	for _, v := range list {
		out = append(out, v.(string))
	}
	return out
}

func present(list []any) []string {
	out := []string{}
	for _, v := range list {
		if s, ok := v.(string); ok {
			out = append(out, s)
		}
	}
	return out
}
