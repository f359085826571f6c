// Package types declares and compiles Terraform schemas.
//
// A [Block] is a plain declaration, with Terraform's own names. [Compile] checks
// it and returns a [Schema], which has its type, its HCL decoder and its members
// worked out. [FromJSON] and [ProvidersFromJSON] load what
// `terraform providers schema -json` prints.
package types

import (
	"strconv"

	"github.com/zclconf/go-cty/cty"
)

// A Block declares a body: of a resource, a provider or a nested block. The zero
// Block is empty.
type Block struct {
	Attributes  map[string]*Attribute
	BlockTypes  map[string]*NestedBlock
	Description string
	Deprecated  bool
}

// An Attribute declares an argument or a result. It has either a Type or a
// NestedType, and is Required, Optional, Computed, or Optional and Computed.
type Attribute struct {
	Type        cty.Type
	NestedType  *Object
	Description string
	Required    bool
	Optional    bool
	Computed    bool
	Sensitive   bool
	WriteOnly   bool
	Deprecated  bool
}

// An Object is a protocol 6 nested type: attributes inside an attribute.
type Object struct {
	Attributes map[string]*Attribute
	Nesting    NestingMode // any but NestingGroup
}

// A NestedBlock declares the blocks of one name inside a body.
type NestedBlock struct {
	Block
	Nesting NestingMode

	// Limits on the number of list or set blocks; 0 is none. A single block is
	// required if MinItems is 1.
	MinItems, MaxItems int

	// ConfigMode, Optional and Computed decide whether a list, set or map is
	// written as blocks or becomes an attribute of objects. Such an attribute is
	// Required if MinItems is above 0 and neither flag is set, computed-only if
	// just Computed is, and otherwise Optional.
	ConfigMode ConfigMode
	Optional   bool
	Computed   bool

	Sensitive bool
}

// A NestingMode says how many objects a nested block or type has.
type NestingMode int

// The nesting modes. The zero NestingMode is none of them.
const (
	NestingSingle NestingMode = iota + 1 // one object, or null
	NestingGroup                         // one object, empty if the block is left out
	NestingList
	NestingSet
	NestingMap // blocks have one label, which is their key
)

var nestingNames = []string{"none", "single", "group", "list", "set", "map"}

// String returns the name that Terraform's JSON uses for m.
func (m NestingMode) String() string {
	if m < 0 || int(m) >= len(nestingNames) {
		return "NestingMode(" + strconv.Itoa(int(m)) + ")"
	}
	return nestingNames[m]
}

func (m NestingMode) isCollection() bool {
	return m == NestingList || m == NestingSet || m == NestingMap
}

// A ConfigMode says how a nested collection is written in configuration.
type ConfigMode int

const (
	// ConfigModeAuto is blocks, unless the collection is computed-only.
	ConfigModeAuto ConfigMode = iota
	// ConfigModeAttr is an attribute of objects, so that name = [] differs from
	// leaving it out.
	ConfigModeAttr
	// ConfigModeBlock is blocks.
	ConfigModeBlock
)
