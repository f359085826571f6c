package bench

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfvalue/tfvalue"
	"github.com/tfvalue/tfvalue/convert"
	"github.com/tfvalue/tfvalue/sdkv2"
)

// A cluster is as a client has it: with other spellings, a duration, a time, and a field too many.
type cluster struct {
	DisplayName string        `json:"displayName"`
	Peers       []clusterPeer `json:"peers"`
	Etag        string        `json:"etag"`
}

type clusterPeer struct {
	Host      string        `json:"host"`
	Port      int32         `json:"port"`
	Timeout   time.Duration `json:"timeout"`
	ExpiresAt time.Time     `json:"expiresAt"`
	Secret    string        `json:"secret"`
}

var (
	clusterOptions = []convert.Option{
		convert.Names{"peers": "peer"},
		convert.Via(time.ParseDuration, func(d time.Duration) (string, error) { return d.String(), nil }),
	}
	responseOptions = append([]convert.Option{convert.Names{"secret": ""}}, clusterOptions...)
)

func clusterResource(nesting schema.ValueType) func() *schema.Resource {
	return func() *schema.Resource {
		return &schema.Resource{CreateContext: noop, ReadContext: noop, UpdateContext: noop, DeleteContext: noop, Schema: map[string]*schema.Schema{
			"display_name": optional(schema.TypeString),
			"peer": {Type: nesting, Optional: true, Elem: &schema.Resource{Schema: map[string]*schema.Schema{
				"host": optional(schema.TypeString), "port": optional(schema.TypeInt), "timeout": optional(schema.TypeString),
				"expires_at": optional(schema.TypeString), "secret": optional(schema.TypeString),
			}}},
		}}
	}
}

func clusterHCL(name string, peers int) string {
	var body strings.Builder
	fmt.Fprintf(&body, "display_name = %q\n", name)
	for i := range peers {
		fmt.Fprintf(&body, "peer {\nhost = \"host-%d\"\nport = %d\ntimeout = \"60m\"\nexpires_at = \"2027-01-02T03:04:05.000Z\"\nsecret = \"secret-%[1]d\"\n}\n", i, 8000+i)
	}
	return body.String()
}

// clusterResponse has the peers in reverse, and without their secrets.
func clusterResponse(peers int) cluster {
	c := cluster{DisplayName: "a"}
	for i := range peers {
		c.Peers = append(c.Peers, clusterPeer{fmt.Sprint("host-", i), int32(8000 + i), time.Hour, time.Date(2027, 1, 2, 3, 4, 5, 0, time.UTC), ""})
	}
	slices.Reverse(c.Peers)
	return c
}

func peerBlocks(d *schema.ResourceData) []any {
	blocks := d.Get("peer")
	if set, ok := blocks.(*schema.Set); ok {
		return set.List()
	}
	return blocks.([]any)
}

func expandCluster(d *schema.ResourceData) cluster {
	c := cluster{DisplayName: d.Get("display_name").(string)}
	for _, block := range peerBlocks(d) {
		m := block.(map[string]any)
		c.Peers = append(c.Peers, clusterPeer{
			m["host"].(string), int32(m["port"].(int)), must(time.ParseDuration(m["timeout"].(string))),
			must(time.Parse(time.RFC3339, m["expires_at"].(string))), m["secret"].(string),
		})
	}
	return c
}

// flattenCluster does by hand what SetAll does: it keeps each peer's secret, and its spellings.
func flattenCluster(d *schema.ResourceData, c cluster) {
	byHost := make(map[string]map[string]any)
	for _, block := range peerBlocks(d) {
		m := block.(map[string]any)
		byHost[m["host"].(string)] = m
	}
	blocks := make([]any, len(c.Peers))
	for i, p := range c.Peers {
		m := map[string]any{"host": p.Host, "port": int(p.Port), "timeout": p.Timeout.String(), "expires_at": p.ExpiresAt.Format(time.RFC3339)}
		if before, ok := byHost[p.Host]; ok {
			m["secret"] = before["secret"]
			if must(time.ParseDuration(before["timeout"].(string))) == p.Timeout {
				m["timeout"] = before["timeout"]
			}
			if must(time.Parse(time.RFC3339, before["expires_at"].(string))).Equal(p.ExpiresAt) {
				m["expires_at"] = before["expires_at"]
			}
		}
		blocks[i] = m
	}
	must(d.Set("display_name", c.DisplayName), d.Set("peer", blocks))
}

// These time all that a callback does with a fresh d.
func BenchmarkClientStruct(b *testing.B) {
	byPort := func(c cluster) any {
		slices.SortFunc(c.Peers, func(a, b clusterPeer) int { return cmp.Compare(a.Port, b.Port) })
		return c
	}
	stored := func(d *schema.ResourceData) any { return fmt.Sprint(peerBlocks(d)) }
	for _, s := range setUps {
		for _, w := range []workload{{"list", schema.TypeList, 5}, {"list", schema.TypeList, 50}, {"set", schema.TypeSet, 5}, {"set", schema.TypeSet, 50}} {
			in := func(serve newServer, callback step) caller {
				return replaying(clusterResource(w.nesting), serve, callback, clusterHCL("a", w.blocks), clusterHCL("b", w.blocks))
			}
			name, response := fmt.Sprint(s.name, "-", w.name, "-", w.blocks), clusterResponse(w.blocks)
			compare(b, "Decode-"+name, noTarget,
				first(ours, in(s.serve, creating), func(d *schema.ResourceData) cluster { return must(tfvalue.Decode[cluster](d, "", clusterOptions...)) }, byPort),
				first("expand", in(sdkServer, creating), expandCluster, byPort))
			compare(b, "SetAll-"+name, noTarget,
				first(ours, in(s.serve, reading), func(d *schema.ResourceData) *schema.ResourceData {
					return must(d, sdkv2.SetAll(d, response, responseOptions...))
				}, stored),
				first("flatten", in(sdkServer, reading), func(d *schema.ResourceData) *schema.ResourceData {
					flattenCluster(d, response)
					return d
				}, stored))
		}
	}
}
