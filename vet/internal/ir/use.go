package ir

// A Use is one place where code names an attribute, with all that the syntax
// around it says. Only the schema is missing.
type Use struct {
	Pos      Position
	Call     string // as messages name it, such as "GetOk" or "tfvalue.Get"
	Verb     Verb
	Subject  int  // the index among the Call's Args of d or the view; 0 is the receiver
	Key      int  // likewise of the path; 0 if the call takes none
	Names    int  // likewise of the first convert.Names; 0 if there are none
	Constant bool // the path is a Go constant
	Ours     bool // the call is tfvalue's, not the SDK's
	Loose    bool // the receiver is an interface or a cty.Value, which may have nothing to do with a d

	Type       *Type // the T that is read, or the type of what is written
	Assertions []Assertion

	// For GetOk.
	SkipsZero bool // the value is used only if ok, and no else handles the rest
	ToPointer bool // the value goes into a pointer

	// PtrIfChanged lists the paths whose change is tested around a .Ptr() of the result.
	PtrIfChanged []string

	Silenced bool
	InTest   bool
}

// A Verb is what a Use does with its attribute.
type Verb uint8

// The verbs.
const (
	Mention  Verb = iota // only names it
	Read                 // as a bare interface value, or as Type by the rules of convert
	ReadOk               // GetOk
	Front                // as Type, by the rules of the front door
	Test                 // asks whether it has changed
	Write                // stores a Type in it
	WriteAll             // stores each field of the struct Type
	Descend              // returns a view of it
	Enter                // returns a Reader of its one block
	Iterate              // returns Readers of its blocks
)

// An Assertion is a type assertion on what a Use read.
type Assertion struct {
	Pos      Position
	Type     string // with full package paths, and any for the empty interface
	Panics   bool   // whenever the type is wrong and the read is reached
	Direct   bool   // it is applied to the call, so nothing can have tested for nil
	Guarded  bool   // a condition lies between it and the read, besides GetOk's own
	Silenced bool
}

// A Type is as much of a Go type as decides what it can be converted to.
type Type struct {
	Kind   Kind
	Name   string // as messages name it
	Elem   *Type
	Fields []StructField

	Pointer bool // it is behind a pointer
	Wide    bool // a number that is an int, an int64 or a float64
	Custom  bool // it has a conversion of its own in convert, as time.Time has
}

// A StructField is an exported field of a struct, or of one that it embeds.
type StructField struct {
	Tag    string // empty if it stands for the attribute that is spelt like it
	GoName string
	Type   *Type

	LeftOut bool // unless a convert.Names has it
}

// A Kind is a family of Go types.
type Kind uint8

// The kinds. Nothing is known of an Open type, such as an interface.
const (
	Open Kind = iota
	Bool
	Text
	Integer
	Float
	Slice
	Dictionary
	Record
	SDKSet
)
