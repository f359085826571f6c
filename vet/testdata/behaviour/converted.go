package main

import (
	"context"
	"errors"
	"fmt"
	"sort"
	"strings"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
)

func scalars(d *schema.ResourceData) {
	name, _ := d.Get("name").(string)
	send("ignored flag", name)

	port, ok := d.GetOk("port")
	if ok {
		send("flag outside a header", port.(int))
	}
	ratio, ok := d.GetOk("ratio")
	if !ok || ratio.(float64) > 1 {
		send("flag that is set twice", ratio)
	}

	label, hasLabel := d.GetOk("name")
	upper := label.(string)
	upper = strings.TrimPrefix(upper, "a")
	send("flag after its value's copy has changed", upper, hasLabel)

	public, found := d.GetOk("public")
	if !found {
		_, found = map[string]int{"a": 1}[name]
	}
	send("flag that other code sets", public.(bool), found)

	if v, ok := d.Get("name").(string); ok && v != "" {
		send("flag that always holds", v)
	}
	for _, key := range []string{"name", "tls.0.cert"} {
		send("computed key", d.Get(key).(string))
	}
}

func collections(d *schema.ResourceData) {
	send("copier", toStrings(d.Get("zones").(*schema.Set).List()), toStrings(d.Get("folded").(*schema.Set).List()))
	send("copier of a map", toLabels(d.Get("tags").(map[string]any)))
	send("copier that gives nil", toInts(d.Get("ports").(*schema.Set)))
	send("copier with another caller", nonEmpty(d.Get("hosts").([]any)), nonEmpty([]any{"x", 1}))
	send("nil copier with another caller", orNil(d.Get("zones").(*schema.Set).List()), orNil(nil))

	if v, ok := d.GetOk("zones"); ok && v.(*schema.Set).Len() > 0 {
		zones := v.(*schema.Set).List()
		sorted := toStrings(zones)
		sort.Strings(sorted)
		send("a copy is still a copy", sorted, zones[0].(string))
	}
	for i, host := range d.Get("hosts").([]any) {
		if host != nil && host.(string) != "" {
			send("nil is treated as empty", i, host.(string))
		}
	}
}

// toStrings goes, with its comment.
func toStrings(list []any) []string {
	out := make([]string, len(list))
	for i, v := range list {
		out[i] = v.(string)
	}
	return out
}

func toLabels(tags map[string]any) map[string]string {
	out := map[string]string{}
	for k, v := range tags {
		out[k] = v.(string)
	}
	return out
}

func toInts(set *schema.Set) []int {
	var out []int
	for _, v := range set.List() {
		out = append(out, v.(int))
	}
	return out
}

type rule struct {
	Action string
	Note   *string
	Log    *bool
	Zones  []string
	Rate   *int
}

func lists(d *schema.ResourceData) {
	rules, err := expandRules(d.Get("rule").([]any), d.Get("owner"))
	send("rules", rules, err)
	for i := range d.Get("rule.#").(int) {
		send("path with an index", d.Get(fmt.Sprintf("rule.%d.note", i)).(string))
	}
	if _, ok := d.GetOk("tls"); ok {
		send("only counted", len(d.Get("tls").([]any)))
	}
}

func expandRules(list []any, owner any) ([]rule, error) {
	var rules []rule
	for _, raw := range list {
		if raw == nil {
			continue // a rule always has its action
		}
		m, ok := raw.(map[string]any)
		if !ok {
			return nil, errors.New("not a block")
		}
		r := rule{Action: m["action"].(string), Zones: toStrings(m["zones"].(*schema.Set).List())}
		if v, ok := m["note"].(string); ok && v != "" {
			r.Note = &v
		}
		if v, ok := m["log"]; ok && v != nil {
			// False is sent too.
			r.Log = new(v.(bool))
		} else {
			r.Log = nil
		}
		if v, ok := m["log"].(bool); ok {
			send("hoisted", &v)
		}
		if v, ok := m["action"].(string); ok {
			send("its name is taken", &v)
		}
		note := m["note"]
		if r.Note == nil {
			note = 0
		}
		send("a scalar that stays an any", note, m["action"] == "deny")
		r.Rate = expandLimit(m["limit"].([]any))
		rules = append(rules, r)
	}
	if owners := owner.(*schema.Set).List(); len(owners) > 0 {
		send("a set of one", owners[0].(map[string]any)["id"].(int))
	}
	return rules, nil
}

func expandLimit(limits []any) *int {
	if len(limits) == 0 || limits[0] == nil {
		return nil
	}
	limit := limits[0].(map[string]any)
	if rate, ok := limit["rate"].(int); ok {
		return &rate
	}
	return nil
}

// sets sorts what it sends, so that -reorder makes no difference.
func sets(d *schema.ResourceData) {
	var ids []int
	for _, member := range d.Get("member").(*schema.Set).List() {
		ids = append(ids, member.(map[string]any)["id"].(int))
	}
	sort.Ints(ids)
	send("members", ids, d.Get("member").(*schema.Set).Len())
}

func changes(d *schema.ResourceData) {
	before, after := d.GetChange("port")
	send("both", before.(int), after.(int))
	old, _ := d.GetChange("rule")
	for _, r := range old.([]any) {
		send("old blocks", r.(map[string]any)["note"].(string))
	}
	_, tags := d.GetChange("tags")
	send("new map", len(tags.(map[string]any)), tags == nil)

	o, n := d.GetChange("zones")
	os, ns := o.(*schema.Set), n.(*schema.Set)
	send("set diff", toStrings(ns.Difference(os).List()), os.Difference(ns).Len())
}

func plan(_ context.Context, d *schema.ResourceDiff, _ any) error {
	_, isNamed := d.GetOk("name")
	before, after := d.GetChange("name")
	send("planning", isNamed, before.(string), after.(string), len(d.Get("hosts").([]any)))
	for _, r := range d.Get("rule").([]any) {
		send("planning blocks", r.(map[string]any)["note"].(string))
	}
	return nil
}

// names has the variables that could hide each other once they have moved.
func names(d *schema.ResourceData) {
	v, isSet := d.GetOk("name")
	for _, raw := range d.Get("rule").([]any) {
		m := raw.(map[string]any)
		if v, ok := m["note"].(string); ok {
			send("it would hide the value of a flag", &v)
		}
		send("that flag", isSet)
		if action, ok := m["action"]; ok {
			for m := range 1 {
				send("the block is hidden", m, action.(string))
			}
		}
	}
	send("that value", v)

	var holder struct{ ratio any }
	holder.ratio, hasRatio = d.GetOk("ratio")
	send("a value that stays an any", holder.ratio, hasRatio)
}

var hasRatio bool

func idioms(d *schema.ResourceData) {
	send("a copier that leaves zeros", orZeros(d.Get("hosts").([]any)))
	send("a copier that drops nil, where there is none", present(d.Get("zones").(*schema.Set).List()))
	send("printed", fmt.Sprintf("%q", d.Get("zones").(*schema.Set).List()))
	tags := d.Get("tags").(map[string]any)
	if v, ok := tags["a"]; ok {
		send("a key that is there", v)
	}
	_, ok := tags["b"]
	send("whether it is", ok)
}

func orZeros(list []any) []string {
	out := make([]string, len(list))
	for i := range list {
		if s, ok := list[i].(string); ok {
			out[i] = s
		}
	}
	return out
}
