package sdkdata

// The SDK keeps values in a flat map from keys such as rule.0.port to text. A list or
// set has its length under #, and a map under %.

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfvalue/tfvalue/internal/shape"
	"github.com/tfvalue/tfvalue/internal/tree"
)

// CountKey returns the key of the length of the collection at key, and for any other
// value key itself.
func CountKey(f *Field, key string) string {
	switch f.Shape.Kind {
	case shape.List, shape.Set:
		return key + ".#"
	case shape.Map:
		return key + ".%"
	}
	return key
}

// ChildKey returns the key of child i, whose Field is child, of the block or list at key.
func ChildKey(key string, child *Field, i int) string {
	return key + "." + cmp.Or(child.Name, strconv.Itoa(i))
}

// IsCountKey reports whether a map cannot hold this key, as it reads as the length.
func IsCountKey(key string) bool { return key == "%" || key == "#" }

// WithoutWhatTheSDKLoses returns v without the parts that a flat map may lose, at any depth, and their
// number: set blocks with nothing in them, and map entries that are null or "" or have a key
// that reads as the length.
func WithoutWhatTheSDKLoses(v tree.Value) (_ tree.Value, dropped int) {
	v = tree.Rebuild(v, func(_ int, child tree.Value) tree.Value {
		child, below := WithoutWhatTheSDKLoses(child)
		dropped += below
		return child
	})
	var keys []string
	var kept []tree.Value
	for i, child := range v.Children() {
		switch {
		case v.Kind() == shape.Set && child.Kind() == shape.Object && Weight(child) == 0:
		case v.Kind() != shape.Map:
			kept = append(kept, child)
		case !isEmptyText(child) && !IsCountKey(v.Key(i)):
			keys, kept = append(keys, v.Key(i)), append(kept, child)
		}
	}
	if len(kept) == v.Len() {
		return v, dropped
	}
	return tree.Compose(v.Shape(), keys, kept), dropped + v.Len() - len(kept)
}

func isEmptyText(v tree.Value) bool {
	return v.State() == tree.Null || v.Kind() == shape.String && IsBlank(v)
}

// Writes are the flat values that d.Set or d.SetNew has written. The zero Writes has none.
type Writes struct {
	values map[string]string
	schema map[string]*schema.Schema
}

// WritesOf returns those of w, now and later: a writer keeps one map for good.
func WritesOf(w *schema.MapFieldWriter) Writes { return Writes{w.Map(), w.Schema} }

// Has reports whether the top-level attribute f, with this CountKey, was written.
func (w Writes) Has(f *Field, countKey string) bool {
	_, written := w.values[countKey]
	if !written && f.Shape.Kind == shape.Map {
		_, written = w.values[f.Name] // a nil map has no count
	}
	return written
}

// Len returns the length of the list at an address.
func (w Writes) Len(address []string) int {
	n, _ := strconv.Atoi(w.values[strings.Join(address, ".")+".#"]) // no count is no elements
	return n
}

// HasEntry reports whether the map at an address has a key.
func (w Writes) HasEntry(address []string, key string) bool {
	_, ok := w.values[strings.Join(address, ".")+"."+key]
	return ok
}

// Read returns what was written at an address. Unlike d.Get it
// takes keys with dots, and never falls back on the state for a part that a
// shorter list or a smaller map no longer has.
func (w Writes) Read(address []string) (got any, exists bool, err error) {
	defer CatchPanic(&err)
	reader := schema.MapFieldReader{Map: schema.BasicMapReader(w.values), Schema: w.schema}
	result, err := reader.ReadField(address)
	if err != nil {
		return nil, false, ErrPanic // d.Get panics here, and the text may quote a secret
	}
	return result.Value, result.Exists, nil
}

// AsStored returns what d.Get would give after a d.Set of v. The SDK loses some of
// what it is given, such as set elements that have one checksum.
func AsStored(f *Field, v tree.Value) tree.Value {
	got, err := store(f, v)
	if err != nil {
		return tree.Failed(err)
	}
	return FromGo(got, f.Shape)
}

func store(f *Field, v tree.Value) (got any, err error) {
	defer CatchPanic(&err)
	x, errs := ToGo(f, v)
	if errs != nil {
		return nil, errs.Err()
	}
	writer := schema.MapFieldWriter{Schema: map[string]*schema.Schema{f.Name: f.Schema}}
	if writer.WriteField([]string{f.Name}, x) != nil {
		return nil, ErrPanic
	}
	got, _, err = WritesOf(&writer).Read([]string{f.Name})
	return got, err
}

// WithCollided adds to a planned set the configured elements that the SDK dropped by
// accident. It tells elements apart by a CRC-32, which "plumless" and "buckeroo" share.
// What a custom hash merges is merged on purpose.
func WithCollided(set *Field, planned, configured tree.Value) tree.Value {
	if set.Is(CustomHash) || set.Holds(StateFunc) || planned.Len() == 0 || configured.Len() <= planned.Len() {
		return planned
	}
	elems := planned.Children()
	kept := make(map[string]bool, len(elems))
	for _, elem := range elems {
		kept[keyOf(set.Elem, elem, keyRules{skip: Computed})] = true
	}
	keptChecksums := make(map[int]bool, len(elems))
	var dropped []tree.Value
	for _, elem := range configured.Children() {
		if !kept[keyOf(set.Elem, elem, keyRules{skip: Computed})] {
			dropped = append(dropped, elem)
		} else if sum, ok := checksum(set, elem); ok {
			keptChecksums[sum] = true
		}
	}
	for _, elem := range dropped {
		if sum, ok := checksum(set, elem); ok && keptChecksums[sum] {
			elems = append(elems, elem)
		}
	}
	return tree.Compose(set.Shape, nil, elems)
}

func checksum(set *Field, elem tree.Value) (sum int, ok bool) {
	got, _ := store(set, tree.Compose(set.Shape, nil, []tree.Value{elem}))
	stored, ok := got.(*schema.Set)
	if !ok || stored.Len() != 1 {
		return 0, false
	}
	sum = stored.F(stored.List()[0])
	return max(sum, -sum), true // the SDK drops the sign
}

// InSDKOrder returns the elements of a flat set of primitives as Set.List has them: by their
// hashes, as text. A provider that sends them in another order changes its requests.
func InSDKOrder(set *Field, v tree.Value) []tree.Value {
	hash := set.Schema.ZeroValue().(*schema.Set).F
	type hashed struct {
		code string
		elem tree.Value
	}
	all, elems := make([]hashed, v.Len()), v.Children()
	for i, elem := range elems {
		all[i].elem = elem
		if x, errs := ToGo(set.Elem, Present(set.Elem, elem)); errs == nil {
			sum := hash(x)
			all[i].code = strconv.Itoa(max(sum, -sum))
		}
	}
	slices.SortStableFunc(all, func(a, b hashed) int { return strings.Compare(a.code, b.code) })
	for i := range all {
		elems[i] = all[i].elem
	}
	return elems
}

// WithoutGhosts returns the set v without the blank blocks that it has beyond count. When a set
// block has a DiffSuppressFunc in it, the SDK may plan an extra one of nothing but lengths.
func WithoutGhosts(set *Field, v tree.Value, count int) tree.Value {
	extra := v.Len() - count
	if extra <= 0 {
		return v
	}
	return tree.Compose(set.Shape, nil, slices.DeleteFunc(v.Children(), func(block tree.Value) bool {
		isGhost := extra > 0 && Weight(block) == 0
		if isGhost {
			extra--
		}
		return isGhost
	}))
}
