// Package model is what can be known of a resource's schema without running
// its code, and how paths lead through it.
package model

import (
	"slices"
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

// GoType returns the type of what d.Get gives for a k, with full package paths, or "".
func (k Kind) GoType() string {
	return [...]string{"", "bool", "int", "float64", "string", "[]any", "map[string]any", "*" + ir.Schema + ".Set", "map[string]any"}[k]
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
	Mark   ir.Mark // of its name, if a map literal has it

	// Each of these is set if it may be so.
	Required, Computed, WriteOnly, HasDefault, Deprecated, ForceNew bool
	Suppressed, HasStateFunc, HasHash, MayBeSingle                  bool

	// Each of these is set only if it is certain.
	NonZeroDefault, RefusesZero, IsWriteOnly      bool
	IsRequired, IsOptional, IsSingle, IsDefaulted bool
}

// HoldsBlocks reports whether a is a collection of blocks.
func (a *Attr) HoldsBlocks() bool { return a.Elem != nil && a.Elem.Kind == Object }

// MayHoldNil reports whether d.Get may give nil for an element of a. It does so
// for an element of a list of which the SDK's flat state has no trace:
//
//	zones = [""]
//	tls {}
func (a *Attr) MayHoldNil() bool {
	switch {
	case a.Kind != List:
		return false
	case a.Elem.Kind != Object:
		return a.Elem.Kind == String && !a.Elem.RefusesZero
	}
	for _, inner := range a.Elem.Attrs {
		if !inner.Maybe && !inner.Suppressed && !inner.WriteOnly && inner.leavesTrace() {
			return false
		}
	}
	return true
}

// leavesTrace reports whether a surely has a value, other than "" and an empty collection.
func (a *Attr) leavesTrace() bool {
	switch {
	case a.IsDefaulted:
		return true
	case !a.IsRequired:
		return false
	case a.Kind == String:
		return a.RefusesZero
	}
	return a.Kind.IsScalar() || a.HoldsBlocks()
}

// A Resource is a resource, a data source or a provider's own block.
type Resource struct {
	Name string      // as messages name it
	Pos  ir.Position // of its literal

	Schema *Attr // as the SDK's methods see it
	View   *Attr // as tfvalue does: with id, timeouts and Native attributes

	Served    bool     // it was seen to reach sdkv2.NewServer
	Nullable  []string // paths with no indexes
	Replanned []string // the paths that CustomizeDiff may clear or make unknown; "" is any
	Unsure    bool     // its Extension may have more than was seen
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

// IsReplanned reports whether CustomizeDiff may clear path or make it unknown, or do so to a part of it.
func (r *Resource) IsReplanned(path string) bool {
	top, _, _ := strings.Cut(path, ".")
	return slices.ContainsFunc(r.Replanned, func(other string) bool {
		other, _, _ = strings.Cut(other, ".")
		return other == top || other == "" && r.Schema.Attrs[top] != nil && r.Schema.Attrs[top].Computed
	})
}
