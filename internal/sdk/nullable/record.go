package nullable

import (
	"bytes"
	"encoding/json"
	"slices"
	"strings"

	"github.com/tfvalue/tfvalue/internal/sdk/sdkdata"
	"github.com/tfvalue/tfvalue/internal/shape"
	"github.com/tfvalue/tfvalue/internal/tree"
)

// recordKey is our key in a resource's private data. It is in users' state, so what it holds
// must stay readable, and another format needs another key.
const recordKey = "tfvalue.v3"

// A Record says which attributes are stored as they were configured. State cannot say that: an
// API, an import or a release without Nullable may have put a zero where the user has null. The
// zero Record knows nothing, and so never causes a replacement.
type Record struct {
	// AsConfigured has the outline of each top-level attribute whose state was as configured
	// when it was last applied, and that no refresh has changed since.
	AsConfigured map[string]string `json:"as_configured,omitempty"`
	// Native lists the Native attributes whose state the SDK did not write.
	Native []string `json:"native,omitempty"`
}

// Note records that the top-level attribute f is stored as it is configured.
func (r *Record) Note(f *sdkdata.Field, stored tree.Value) {
	if r.AsConfigured == nil {
		r.AsConfigured = make(map[string]string)
	}
	r.AsConfigured[f.Name] = outline(f, stored)
}

// IsAsConfigured reports whether f is stored as it was configured when it was last applied, so
// that any difference from today's configuration is the user's edit.
//
// The note alone would not do. A release without the Extension may have refreshed `flag` from
// null to false and left our note beside it. Then the outline differs.
func (r Record) IsAsConfigured(f *sdkdata.Field, stored tree.Value) bool {
	noted, ok := r.AsConfigured[f.Name]
	return ok && noted == outline(f, stored)
}

// outline returns where the Nullable parts of v have null and where zero: n for null, z for zero,
// v for any other value, and brackets around the parts of a collection or block. It has no
// value, key or hash, since a secret could be guessed from those.
func outline(f *sdkdata.Field, v tree.Value) string {
	v = v.Flat()
	switch {
	case v.State() != tree.Known:
		return "n"
	case v.IsZero():
		return "z"
	case v.Kind().IsPrimitive():
		return "v"
	}
	var parts []string
	for i := range v.Len() {
		if child := f.Child(i); isOutlined(child) && !child.Is(sdkdata.Output) {
			parts = append(parts, outline(child, v.Child(i)))
		}
	}
	if v.Kind() == shape.Set {
		slices.Sort(parts)
	}
	return "(" + strings.Join(parts, "") + ")"
}

// isOutlined is false for an attribute that is not Nullable. f is nil inside a dynamic value.
func isOutlined(f *sdkdata.Field) bool { return f == nil || f.Name == "" || f.Holds(sdkdata.Nullable) }

// IsStoredAsConfigured reports whether an apply has left the attribute f of the SDK's as the user
// wrote it. It has not if the API answers false for an unset `flag`, or if
// `ignore_changes = [flag]` has kept another value.
func IsStoredAsConfigured(f *sdkdata.Field, stored, config tree.Value) bool {
	configured := sdkdata.WithComputed(f, sdkdata.EffectiveConfig(f, config), stored)
	return sdkdata.SameBut(sdkdata.Respelt, f, configured, stored) && outline(f, configured) == outline(f, stored)
}

// ReadRecord returns the Record in private data. Those of earlier releases are migrated, for
// which it needs the top-level attributes that may be on record, and the state. Data that it
// cannot read gives the zero Record; the SDK reports such data.
func ReadRecord(private []byte, attributes []*sdkdata.Field, state tree.Value) Record {
	var data struct {
		Record *Record   `json:"tfvalue.v3"`
		V2     *recordV2 `json:"tfvalue.v2"`
		V1     *recordV1 `json:"tfvalue.v1"`
	}
	switch {
	case !hasRecord(private) || json.Unmarshal(private, &data) != nil || state.State() != tree.Known:
	case data.Record != nil:
		return *data.Record
	case data.V2 != nil:
		return data.V2.migrate(attributes, state)
	case data.V1 != nil:
		return data.V1.migrate(attributes, state)
	}
	return Record{}
}

func hasRecord(private []byte) bool { return bytes.Contains(private, []byte(`"tfvalue.v`)) }

// AddTo returns private data with r in it, in place of any other Record.
func (r Record) AddTo(private []byte) []byte {
	isEmpty := len(r.AsConfigured) == 0 && len(r.Native) == 0
	if isEmpty && !hasRecord(private) {
		return private
	}
	return sdkdata.EditPrivate(private, func(entries map[string]json.RawMessage) {
		for _, key := range []string{"tfvalue.v1", "tfvalue.v2", recordKey} {
			delete(entries, key)
		}
		if !isEmpty {
			entries[recordKey], _ = json.Marshal(r) // it has only strings
		}
	})
}
