package draw

import (
	"slices"
	"strings"
)

// A Schema is the fields of a resource or of a block. That of a resource ends with
// the field Other.
type Schema []Field

// Other names a string that every resource has, so that Update has work to do.
const Other = "other"

// A Field is an attribute or a kind of block. It is Optional unless a flag says
// otherwise.
type Field struct {
	Name  string
	Kind  Kind
	Flags Flag
	Elem  *Field // of a collection that does not hold blocks
	Body  Schema // of blocks, objects and tuples
}

// A Kind is the type of a Field, or how its blocks nest.
type Kind int

// The kinds. Those from Object on, and a Map with a Body, can only be Native.
const (
	Bool Kind = iota
	Int
	Float
	String
	List
	Set
	Map
	Object // a single block
	Group
	Tuple
	Dynamic
)

func (k Kind) String() string {
	return [...]string{"bool", "int", "float", "string", "list", "set", "map", "object", "group", "tuple", "dynamic"}[k]
}

// IsScalar reports whether k is a bool, a number or a string.
func (k Kind) IsScalar() bool { return k <= String }

// A Flag is a set of a Field's properties.
type Flag uint

// The flags.
const (
	Native Flag = 1 << iota // on a top-level field, for all that is inside it
	AsAttr                  // ConfigModeAttr, for all that is inside it
	MaxOne                  // MaxItems is 1
	Required
	Computed // Optional and Computed
	Output   // Computed alone
	Default  // a default that is not zero
	ZeroDefault
	ForceNew
	WriteOnly
	StateFunc      // lowercases
	DiffSuppress   // ignores case
	CustomHash     // of a lowercased element, or of a block's first field
	SetNew         // if it is left out, CustomizeDiff plans a value that is not zero
	SetNewZero     // the same, with the zero
	SetNewComputed // if it is left out and Other changes, CustomizeDiff makes it unknown
	Nullable
)

var flagNames = strings.Fields(`Native AsAttr MaxOne Required Computed Output Default ZeroDefault ForceNew WriteOnly
	StateFunc DiffSuppress CustomHash SetNew SetNewZero SetNewComputed Nullable`)

// Has reports whether f has any of the flags.
func (f Field) Has(flags Flag) bool { return f.Flags&flags != 0 }

// Holds reports whether f, or a field inside it, has any of the flags.
func (f Field) Holds(flags Flag) bool {
	return f.Has(flags) || slices.ContainsFunc(f.Body, func(inner Field) bool { return inner.Holds(flags) })
}

// isBlock is for a field that is not inside an attribute.
func (f Field) isBlock() bool { return f.Body != nil && f.Kind != Tuple && !f.Has(AsAttr|Output) }

// IsNativeOnly reports whether the SDK has no way to declare f.
func (f Field) IsNativeOnly() bool {
	return f.Kind > Map || f.Kind == Map && f.Body != nil || slices.ContainsFunc(f.Body, Field.IsNativeOnly)
}

// Field returns the field with a name.
func (s Schema) Field(name string) (Field, bool) {
	for _, f := range s {
		if f.Name == name {
			return f, true
		}
	}
	return Field{}, false
}

// Plain returns the schema of the release that has no Extension. A Native field
// is the SDK's there, or is left out if the SDK cannot declare it.
func (s Schema) Plain() Schema {
	var plain Schema
	for _, f := range s {
		if !f.IsNativeOnly() {
			if f.Has(Native) && f.Has(ForceNew) {
				f.Body = f.Body.forcingNew()
			}
			f.Flags &^= Native | Nullable
			f.Body = f.Body.Plain()
			plain = append(plain, f)
		}
	}
	return plain
}

// forcingNew says to the SDK what ForceNew says of a Native block: any edit in it replaces.
func (s Schema) forcingNew() Schema {
	s = slices.Clone(s)
	for i, f := range s {
		if !f.Has(Output) {
			s[i].Flags, s[i].Body = f.Flags|ForceNew, f.Body.forcingNew()
		}
	}
	return s
}

func (s Schema) String() string {
	parts := make([]string, len(s))
	for i, f := range s {
		parts[i] = f.Name + ":" + f.describe()
	}
	return "{" + strings.Join(parts, " ") + "}"
}

func (f Field) describe() string {
	text := f.Kind.String()
	if f.Elem != nil {
		text += "(" + f.Elem.describe() + ")"
	}
	for i, name := range flagNames {
		if f.Has(1 << i) {
			text += "+" + name
		}
	}
	if f.Body != nil {
		text += f.Body.String()
	}
	return text
}
