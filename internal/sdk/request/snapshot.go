package request

import (
	"sync"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/vmihailenco/msgpack/v5/msgpcode"

	"github.com/tfvalue/tfvalue/internal/tree"
)

// A Snapshot is one of the values that Terraform sent. It is decoded when it is first
// read, which in a resource that does not use this library is never.
type Snapshot struct {
	resource *Resource
	wire     *tfprotov5.DynamicValue

	decode sync.Once
	value  tree.Value
}

// Wire returns the value as it came.
func (s *Snapshot) Wire() *tfprotov5.DynamicValue { return s.wire }

// Value returns the whole value. It is unavailable if the request has none.
func (s *Snapshot) Value() tree.Value {
	if s.wire != nil {
		s.decode.Do(func() { s.value = s.resource.Decode(s.wire) })
	}
	return s.value
}

// Known is Value, but unavailable for a null. Terraform sends a null configuration and
// plan with a delete, and no attribute of those was left out by the user.
func (s *Snapshot) Known() tree.Value {
	if v := s.Value(); v.State() != tree.Null {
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
	return v.Attr(name)
}

// IsNull reports whether a value from Terraform is null, without decoding it.
func IsNull(wire *tfprotov5.DynamicValue) bool {
	return wire != nil && len(wire.MsgPack) == 1 && wire.MsgPack[0] == msgpcode.Nil
}
