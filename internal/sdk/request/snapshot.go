package request

import (
	"bytes"
	"sync"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/vmihailenco/msgpack/v5/msgpcode"

	"github.com/tfvalue/tfvalue/internal/paths"
	"github.com/tfvalue/tfvalue/internal/tree"
	"github.com/tfvalue/tfvalue/internal/wire"
)

// A Snapshot is one of the values that Terraform sent. It is decoded when it is first
// read, which in a resource that does not use this library is never.
type Snapshot struct {
	resource *Resource
	wire     *tfprotov5.DynamicValue

	decode sync.Once
	value  tree.Value
	isNull bool // kept, since a view of cty is slow to say

	scan    sync.Mutex
	offsets []int // where the first attributes start in the wire, as far as it has been scanned
}

// Wire returns the value as it came.
func (s *Snapshot) Wire() *tfprotov5.DynamicValue { return s.wire }

// Value returns the whole value. It is unavailable if the request has none.
func (s *Snapshot) Value() tree.Value {
	if s.wire != nil {
		s.decode.Do(func() { s.set(s.resource.Decode(s.wire)) })
	}
	return s.value
}

func (s *Snapshot) set(v tree.Value) { s.value, s.isNull = v, v.State() == tree.Null }

// Known is Value, but unavailable for a null. Terraform sends a null configuration and
// plan with a delete, and no attribute of those was left out by the user.
func (s *Snapshot) Known() tree.Value {
	if v := s.Value(); !s.isNull {
		return v
	}
	return tree.Value{}
}

// Attr returns a top-level attribute of Known.
func (s *Snapshot) Attr(name string) tree.Value {
	v := s.Known()
	if v.Err() != nil {
		return v
	}
	// A view of a primitive would take an allocation, and ask cty again for each thing about it.
	if !v.IsFlat() {
		scalar, err := v.Scalar(paths.Format(paths.Attr(name)))
		if err == nil && scalar.Kind.IsPrimitive() {
			return tree.FromScalar(scalar)
		}
	}
	return v.Attr(name)
}

// IsLike is a shortcut. It reports whether an attribute of blocks has the same bytes in two
// snapshots, as it mostly has in a plan and its configuration. Then one need not be decoded.
func (s *Snapshot) IsLike(other *Snapshot, name string) bool {
	if s.wire == nil || other.wire == nil {
		return false
	}
	i, _ := s.resource.Shape.Find(name)
	if !s.resource.Shape.Fields[i].HoldsObjects() {
		return false // a read of many would scan as much as one decoding does
	}
	ours, theirs := s.from(i), other.from(i)
	if ours == nil || bytes.Equal(ours, theirs) {
		return ours != nil
	}
	// No msgpack value is the beginning of another.
	end, ok := wire.Skip(ours, len(s.resource.Shape.Keys[i]))
	return ok && bytes.HasPrefix(theirs, ours[:end])
}

// from returns the wire from the name of attribute i on. It is nil unless the attributes
// come in order, as Terraform sends them.
func (s *Snapshot) from(i int) []byte {
	s.scan.Lock()
	defer s.scan.Unlock()
	keys := s.resource.Shape.Keys
	if s.offsets == nil {
		_, _, first := wire.Read(s.wire.MsgPack, 0)
		s.offsets = append(make([]int, 0, len(keys)), first)
	}
	for last := len(s.offsets) - 1; ; last++ {
		at := min(last, i)
		rest := s.wire.MsgPack[s.offsets[at]:]
		if len(rest) < len(keys[at]) || string(rest[:len(keys[at])]) != keys[at] {
			return nil
		}
		if at == i {
			return rest
		}
		end, _ := wire.Skip(rest, len(keys[at])) // if it is broken, the next name is not found
		s.offsets = append(s.offsets, s.offsets[at]+end)
	}
}

// IsNull reports whether a value from Terraform is null, without decoding it.
func IsNull(v *tfprotov5.DynamicValue) bool {
	return v != nil && len(v.MsgPack) == 1 && v.MsgPack[0] == msgpcode.Nil
}
