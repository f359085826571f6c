// Package model is what can be known of a resource's schema without running
// its code, and how paths lead through it.
package model

import (
	"strings"

	"github.com/tfvalue/tfvalue/vet/internal/ir"
)

// A Kind is the type of an attribute.
type Kind uint8

// The kinds, of which Bool to Set are numbered as the SDK's ValueType is.
const (
	Unknown Kind = iota
	Bool
	Int
	Float
	String
	List
	Map
	Set
	Object // a block, or a whole resource
)

func (k Kind) String() string {
	return [...]string{"unknown", "TypeBool", "TypeInt", "TypeFloat", "TypeString", "TypeList", "TypeMap", "TypeSet", "block"}[k]
}

// IsScalar reports whether k is a bool, a number or a string.
func (k Kind) IsScalar() bool { return Bool <= k && k <= String }

// An Attr is an attribute, a block or an element. Of the zero Attr nothing is known.
type Attr struct {
	Kind  Kind
	Elem  *Attr            // of a List, a Set or a Map
	Attrs map[string]*Attr // of an Object
	Open  bool             // an Object may have more than Attrs

	Maybe  bool // it is in the schema only under some condition
	Native bool

	// Each of these is set if it may be so.
	Required, Computed, WriteOnly, HasDefault bool

	// Each of these is set only if it is certain.
	NonZeroDefault, RefusesZero, IsWriteOnly bool
}

// A Resource is a resource, a data source or a provider's own block.
type Resource struct {
	Name string      // as messages name it
	Pos  ir.Position // of its literal

	Schema *Attr // as the SDK's methods see it
	View   *Attr // as tfvalue does: with id, timeouts and Native attributes

	Served   bool     // it was seen to reach sdkv2.NewServer
	Nullable []string // paths with no indexes
	Unsure   bool     // its Extension may have more than was seen
}

// NullableAt returns the Nullable path that is path or lies below it, or "".
func (r *Resource) NullableAt(path string) string {
	for _, nullable := range r.Nullable {
		if nullable == path || strings.HasPrefix(nullable, path+".") {
			return nullable
		}
	}
	return ""
}
