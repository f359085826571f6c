package nullable

import (
	"bytes"
	"cmp"
	"encoding/json"
	"slices"
	"strconv"
	"strings"

	"github.com/tfvalue/tfvalue/internal/sdk/sdkdata"
	"github.com/tfvalue/tfvalue/internal/shape"
	"github.com/tfvalue/tfvalue/internal/tree"
)

// Our keys in a resource's private data. They are in users' state, so what they hold
// must stay readable, and another format needs another key.
const (
	recordKey   = "tfvalue.v2"
	recordKeyV1 = "tfvalue.v1"
)

// A Record says where the configuration that was last applied had null and where zero.
// State cannot say that: an API, an import or a release without Nullable may have put
// either there. The zero Record knows nothing, and so never causes a replacement.
type Record struct {
	// Configured has an Outline for each place that cannot be changed in place. A place
	// is an address such as rule.0.flag; in a set, the index is a rank by content.
	Configured map[string]string `json:"configured,omitempty"`
	// Native lists the other Native attributes whose state the SDK did not write.
	Native []string `json:"native,omitempty"`
}

// Outline returns where v has null and where zero, and nothing else of it: n for null,
// z for zero, v for any other value, and brackets around the parts of a collection. Of
// the blocks of f it shows only what is Nullable; if f is nil it shows everything.
func Outline(f *sdkdata.Field, v tree.Value) string {
	v = v.Flat()
	switch {
	case v.State() == tree.Null:
		return "n"
	case v.State() != tree.Known:
		return "?"
	case v.IsZero():
		return "z"
	case v.Kind().IsPrimitive():
		return "v"
	}
	parts := make([]string, v.Len())
	for i, rank := range ranks(v) {
		if child := f.Child(i); child == nil || child.Name == "" || child.Holds(sdkdata.Nullable) {
			parts[rank] = Outline(child, v.Child(i))
		}
	}
	return "(" + strings.Join(parts, "") + ")"
}

// ranks returns the index of each child in an address. A set has no order of its own,
// so it gets one that a change between null and zero leaves alone. A hash of the
// element would do too, but a secret in it could be guessed from that.
func ranks(v tree.Value) []int {
	order := make([]int, v.Len())
	for i := range order {
		order[i] = i
	}
	if v.Kind() != shape.Set {
		return order
	}
	keys := make([]string, len(order))
	for i := range keys {
		keys[i] = sdkdata.LooseKey(v.Child(i))
	}
	slices.SortFunc(order, func(i, j int) int {
		if keys[i] != keys[j] {
			return cmp.Compare(keys[i], keys[j])
		}
		return cmp.Compare(Outline(nil, v.Child(i)), Outline(nil, v.Child(j)))
	})
	rankOf := make([]int, len(order))
	for rank, i := range order {
		rankOf[i] = rank
	}
	return rankOf
}

func childAddress(address string, child *sdkdata.Field, rank int) string {
	if child.Name == "" {
		return address + "." + strconv.Itoa(rank)
	}
	return address + "." + child.Name
}

// AddConfigured notes the configuration of the top-level attribute f, at the addresses
// that its blocks have in v, which is what was planned or stored for it.
func (r *Record) AddConfigured(f *sdkdata.Field, config, v tree.Value) {
	if f.Holds(sdkdata.ForcesReplace) {
		taken := sdkdata.AsTaken(f, config)
		r.add(f, f.Name, taken, func(*sdkdata.Field) bool { return true })
		r.Follow(f, taken, v)
	}
}

func (r *Record) add(f *sdkdata.Field, address string, v tree.Value, include func(*sdkdata.Field) bool) {
	isOnRecord := f.Is(sdkdata.ForcesReplace) || f.Is(sdkdata.Set) && f.Holds(sdkdata.ForcesReplace)
	if isOnRecord && include(f) {
		r.Note(address, Outline(f, v))
	}
	if !f.Elem.Holds(sdkdata.ForcesReplace) && f.Shape.Kind != shape.Object {
		return
	}
	for i, rank := range ranks(v) {
		if child := f.Child(i); child.Holds(sdkdata.ForcesReplace) {
			r.add(child, childAddress(address, child, rank), v.Child(i), include)
		}
	}
}

// Note sets the outline of an address.
func (r *Record) Note(address, outline string) {
	if r.Configured == nil {
		r.Configured = make(map[string]string)
	}
	r.Configured[address] = outline
}

// IsEdited reports whether an address is on record, with another outline.
func (r Record) IsEdited(address, outline string) bool {
	recorded, ok := r.Configured[address]
	return ok && recorded != outline
}

// ReadRecord returns the Record in private data, and whether it had to be migrated. For
// that it needs the stored state, and its Native names, true for each that is ForceNew.
// Data that it cannot read gives the zero Record; the SDK reports such data.
func ReadRecord(private []byte, root *sdkdata.Field, state tree.Value, natives map[string]bool) (r Record, migrated bool) {
	var data struct {
		Record *Record   `json:"tfvalue.v2"`
		V1     *recordV1 `json:"tfvalue.v1"`
	}
	switch {
	case !hasRecord(private) || json.Unmarshal(private, &data) != nil:
		return Record{}, false
	case data.Record != nil:
		return *data.Record, false
	case data.V1 != nil && state.State() == tree.Known:
		return data.V1.migrate(root, state, natives), true
	}
	return Record{}, false
}

func hasRecord(private []byte) bool { return bytes.Contains(private, []byte(`"tfvalue.v`)) }

// AddTo returns private data with r in it, in place of any other Record.
func (r Record) AddTo(private []byte) []byte {
	isEmpty := len(r.Configured) == 0 && len(r.Native) == 0
	if isEmpty && !hasRecord(private) {
		return private
	}
	return sdkdata.EditPrivate(private, func(entries map[string]json.RawMessage) {
		delete(entries, recordKeyV1)
		delete(entries, recordKey)
		if !isEmpty {
			entries[recordKey], _ = json.Marshal(r) // it has only strings
		}
	})
}

// recordV1 is what the first release stored. It lists the paths on which state had null
// and zero as configured, and counts the zeros that it had stored on each.
type recordV1 struct {
	Exact []string       `json:"exact"`
	Zeros map[string]int `json:"zeros"`
}

// migrate takes the state for the configuration wherever the first release did. More
// zeros than it counted were put there by something else, such as a rolled-back provider.
func (old *recordV1) migrate(root *sdkdata.Field, state tree.Value, natives map[string]bool) (r Record) {
	zeros := make(map[string]int)
	for _, f := range root.Fields {
		countZeros(f, state.Attr(f.Name), zeros)
	}
	isExact := func(f *sdkdata.Field) bool {
		path := f.Path()
		return slices.Contains(old.Exact, path) && zeros[path] <= old.Zeros[path]
	}
	for _, f := range root.Fields {
		r.add(f, f.Name, state.Attr(f.Name), isExact)
	}
	for _, name := range old.Exact {
		switch forceNew, isNative := natives[name]; {
		case forceNew:
			r.Note(name, Outline(nil, state.Attr(name)))
		case isNative:
			r.Native = append(r.Native, name)
		}
	}
	return r
}

func countZeros(f *sdkdata.Field, v tree.Value, zeros map[string]int) {
	if !f.Holds(sdkdata.ForcesReplace) {
		return
	}
	if f.Is(sdkdata.Nullable) && v.State() == tree.Known && v.IsZero() {
		zeros[f.Path()]++
	}
	for i := range v.Len() {
		countZeros(f.Child(i), v.Child(i), zeros)
	}
}
