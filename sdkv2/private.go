package sdkv2

import (
	"bytes"
	"encoding/json"
	"slices"

	"github.com/hashicorp/terraform-plugin-sdk/v2/terraform"
)

// ledgerKey is our key in a resource's private data. It is stored in users' state:
// what it holds must stay readable, and another format needs another key.
const ledgerKey = "tfvalue.v1"

// A ledger says on which Nullable and Native paths state can be believed about null
// and zero. On others the SDK may have stored one for the other.
type ledger struct {
	Exact []string `json:"exact,omitempty"`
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

// addTo returns private with l in it. The SDK builds private data anew in each plan
// and apply.
func (l ledger) addTo(private []byte) []byte {
	var entries map[string]json.RawMessage
	if len(l.Exact)+len(l.Agreed) == 0 || len(private) > 0 && json.Unmarshal(private, &entries) != nil {
		return private
	}
	if entries == nil {
		entries = make(map[string]json.RawMessage)
	}
	slices.Sort(l.Exact)
	entries[ledgerKey], _ = json.Marshal(l) // strings always marshal
	private, _ = json.Marshal(entries)      // and so does what was just read
	return private
}

func followsImport(private []byte) bool {
	return bytes.Contains(private, []byte(`"`+terraform.ImportBeforeReadMetaKey+`"`))
}
