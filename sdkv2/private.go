package sdkv2

import (
	"bytes"
	"encoding/json"
	"slices"
	"strings"

	"github.com/hashicorp/terraform-plugin-sdk/v2/terraform"

	"github.com/tfvalue/tfvalue/internal/loose"
	"github.com/tfvalue/tfvalue/internal/tree"
)

// ledgerKey is our key in a resource's private data. It is stored in users' state:
// what it holds must stay readable, and another format needs another key.
const ledgerKey = "tfvalue.v1"

// A ledger says on which Nullable and Native paths state can be believed about null
// and zero. On others the SDK may have stored one for the other.
type ledger struct {
	Exact []string `json:"exact,omitempty"`
	// Zeros counts the zeros on each exact path that cannot be changed in place. A
	// release without Nullable keeps private data through a refresh, and adds zeros.
	Zeros map[string]int `json:"zeros,omitempty"`
	// Agreed is only in a plan: the further paths on which it follows the
	// configuration. They become exact if the apply records them.
	Agreed []string `json:"agreed,omitempty"`
}

// readLedger takes data that it cannot read for an empty ledger, which is the
// cautious one. The SDK reports such data.
func readLedger(private []byte) ledger {
	var data struct {
		Ledger ledger `json:"tfvalue.v1"`
	}
	if !bytes.Contains(private, []byte(ledgerKey)) || json.Unmarshal(private, &data) != nil {
		return ledger{}
	}
	return data.Ledger
}

func (l ledger) isExact(path string) bool { return slices.Contains(l.Exact, path) }

// checked drops the paths on which state has zeros that we did not vouch for.
func (l ledger) checked(r *resource, state tree.Value) ledger {
	for path, n := range r.countZeros(state) {
		if n > l.Zeros[path] {
			l.Exact = slices.DeleteFunc(l.Exact, func(exact string) bool { return exact == path })
		}
	}
	return l
}

func (r *resource) countZeros(state tree.Value) map[string]int {
	if !slices.ContainsFunc(r.nullables, func(g *guide) bool { return g.fixed }) {
		return nil
	}
	zeros := make(map[string]int)
	rewrite{leaf: func(g *guide, v, _ tree.Value) tree.Value {
		if g.fixed && v.State() == tree.Known && loose.IsBlank(v) {
			zeros[g.path]++
		}
		return v
	}}.apply(r.guide(), state, tree.Value{})
	return zeros
}

// recount vouches, after a refresh, for the zeros that Set wrote.
func (c *call) recount(private []byte, state tree.Value) []byte {
	zeros := c.resource.countZeros(state)
	if len(zeros) == 0 {
		return private
	}
	l := readLedger(private).checked(c.resource, c.state())
	for path := range zeros {
		if name, _, _ := strings.Cut(path, "."); !c.hasWritten(name) {
			zeros[path] = l.Zeros[path]
		}
	}
	l.Zeros = zeros
	return l.addTo(private)
}

// addTo returns private with l in it. The SDK builds private data anew in each plan
// and apply.
func (l ledger) addTo(private []byte) []byte {
	if len(l.Exact)+len(l.Agreed) == 0 && !bytes.Contains(private, []byte(ledgerKey)) {
		return private
	}
	slices.Sort(l.Exact)
	return withPrivate(private, ledgerKey, l)
}

func withPrivate[T any](private []byte, key string, entry T) []byte {
	var entries map[string]json.RawMessage
	if len(private) > 0 && json.Unmarshal(private, &entries) != nil {
		return private
	}
	if entries == nil {
		entries = make(map[string]json.RawMessage)
	}
	entries[key], _ = json.Marshal(entry) // it has only strings and numbers
	private, _ = json.Marshal(entries)
	return private
}

func followsImport(private []byte) bool {
	return bytes.Contains(private, []byte(`"`+terraform.ImportBeforeReadMetaKey+`"`))
}
