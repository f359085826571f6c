package bench

import (
	"fmt"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfvalue/tfvalue"
	"github.com/tfvalue/tfvalue/sdkv2"
)

// A listener is an API's object with 30 attributes, a third of them left unset.
type listener struct {
	Texts   [16]string
	Numbers [6]int
	Flags   [6]bool
	Zones   []string
	Tags    map[string]string
}

var textNames, numberNames, flagNames = names("text", 16), names("number", 6), names("flag", 6)

func names(prefix string, n int) (all []string) {
	for i := range n {
		all = append(all, fmt.Sprint(prefix, "_", i))
	}
	return all
}

func listenerResource() *schema.Resource {
	r := &schema.Resource{CreateContext: noop, ReadContext: noop, UpdateContext: noop, DeleteContext: noop, Schema: map[string]*schema.Schema{
		"zones": {Type: schema.TypeSet, Optional: true, Elem: &schema.Schema{Type: schema.TypeString}},
		"tags":  optional(schema.TypeMap),
	}}
	for ty, all := range map[schema.ValueType][]string{schema.TypeString: textNames, schema.TypeInt: numberNames, schema.TypeBool: flagNames} {
		for _, name := range all {
			r.Schema[name] = optional(ty)
		}
	}
	return r
}

func listenerHCL(version int) string {
	var body strings.Builder
	for i := range 11 {
		fmt.Fprintf(&body, "text_%d = \"value-%d\"\n", i, i)
	}
	for i := range 4 {
		fmt.Fprintf(&body, "number_%d = %d\nflag_%[1]d = %[3]t\n", i, 1000+i/3*version, i%2 == 0)
	}
	fmt.Fprintf(&body, "zones = [\"a\", \"b\", \"c\"]\ntags = {env = \"prod\", version = %d}\n", version)
	return body.String()
}

func (l *listener) setCollections(zones, tags any) {
	l.Tags = make(map[string]string)
	for _, zone := range zones.(*schema.Set).List() {
		l.Zones = append(l.Zones, zone.(string))
	}
	for key, tag := range tags.(map[string]any) {
		l.Tags[key] = tag.(string)
	}
}

func createByGet(d *schema.ResourceData) (l listener) {
	for i, name := range textNames {
		l.Texts[i] = d.Get(name).(string)
	}
	for i := range numberNames {
		l.Numbers[i], l.Flags[i] = d.Get(numberNames[i]).(int), d.Get(flagNames[i]).(bool)
	}
	l.setCollections(d.Get("zones"), d.Get("tags"))
	return l
}

func createByTfvalue(d *schema.ResourceData) (l listener) {
	for i, name := range textNames {
		l.Texts[i] = tfvalue.Get[string](d, name)
	}
	for i := range numberNames {
		l.Numbers[i], l.Flags[i] = tfvalue.Get[int](d, numberNames[i]), tfvalue.Get[bool](d, flagNames[i])
	}
	l.Zones, l.Tags = tfvalue.Get[[]string](d, "zones"), tfvalue.Get[map[string]string](d, "tags")
	return l
}

func patchByGet(d *schema.ResourceData) (changed int) {
	for _, all := range [][]string{textNames, numberNames, flagNames, {"zones", "tags"}} {
		for _, name := range all {
			if d.HasChange(name) && d.Get(name) != nil {
				changed++
			}
		}
	}
	return changed
}

func countChanged[T any](d *schema.ResourceData, all ...string) (changed int) {
	for _, name := range all {
		if tfvalue.IfChanged[T](d, name) != nil {
			changed++
		}
	}
	return changed
}

func patchByTfvalue(d *schema.ResourceData) int {
	return countChanged[string](d, textNames...) + countChanged[int](d, numberNames...) + countChanged[bool](d, flagNames...) +
		countChanged[[]string](d, "zones") + countChanged[map[string]string](d, "tags")
}

// store is a Read: it looks at one attribute, and writes them all.
func (l *listener) store(name string, set func(name string, x any) error) string {
	for i, name := range textNames {
		must(0, set(name, l.Texts[i]))
	}
	for i := range numberNames {
		must(set(numberNames[i], l.Numbers[i]), set(flagNames[i], l.Flags[i]))
	}
	must(set("zones", l.Zones), set("tags", l.Tags))
	return name
}

// These time all that a callback does with a fresh d, so first reads are included.
func BenchmarkWholeCallback(b *testing.B) {
	held := &listener{Texts: [16]string{"a", "b"}, Numbers: [6]int{1}, Zones: []string{"a", "b", "c"}, Tags: map[string]string{"env": "prod"}}
	asText := func(l listener) any { return fmt.Sprint(l.Texts, l.Numbers, l.Flags, len(l.Zones), l.Tags) }
	for _, s := range setUps {
		in := func(serve newServer, callback step) caller {
			return replaying(listenerResource, serve, callback, listenerHCL(1), listenerHCL(2))
		}
		compare(b, s.name+"-Create", noTarget,
			first(ours, in(s.serve, creating), createByTfvalue, asText),
			first("d.Get", in(sdkServer, creating), createByGet, asText))
		compare(b, s.name+"-Update", noTarget,
			first(ours, in(s.serve, updating), patchByTfvalue, asItIs),
			first("d.Get", in(sdkServer, updating), patchByGet, asItIs))
		compare(b, s.name+"-Read", noTarget,
			first(ours, in(s.serve, reading), func(d *schema.ResourceData) string {
				return held.store(tfvalue.Get[string](d, "text_0"), func(name string, x any) error { return sdkv2.Set(d, name, x) })
			}, asItIs),
			first("d.Get", in(sdkServer, reading), func(d *schema.ResourceData) string {
				return held.store(d.Get("text_0").(string), d.Set)
			}, asItIs))
	}
}

func asItIs[T any](v T) any { return v }
