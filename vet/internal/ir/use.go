package ir

// A Use is one place where code names an attribute, with all that the syntax
// around it says. Only the schema is missing.
type Use struct {
	Pos      Position
	Call     string // as messages name it, such as "GetOk" or "tfvalue.Get"; empty if it is no call
	Verb     Verb
	Subject  int  // the index among the Call's Args of d or the view; 0 is the receiver
	Key      int  // likewise of the path; 0 if the call takes none
	Written  int  // likewise of the value that is written
	Options  int  // likewise of the first convert.Option; 0 if there are none
	Constant bool // the path is a Go constant
	Ours     bool // the call is tfvalue's, not the SDK's
	Loose    bool // its subject is an interface, a map or a cty.Value, which may have nothing to do with a d
	InBlock  bool // its subject is the map of a block, and its key one name

	Type *Type // the T that is read or asserted, or the type of what is written

	// Panics says of an assertion that it has one result, and of a read that
	// such an assertion is applied to it.
	Panics bool
	// HasRival says of an assertion that the code is ready for another type too.
	HasRival bool

	// For GetOk.
	SkipsZero bool // the value is used only if ok, and no else handles the rest
	ToPointer bool // the value goes into a pointer
	OntoZero  bool // the value only goes into a plain field that is still zero

	// PtrIfChanged lists the paths whose change is tested around a .Ptr() of the result.
	PtrIfChanged []string
	// AfterChanged says of d.ForceNew that only tfvalue.Changed has tested its key.
	AfterChanged bool

	Silenced bool
	InTest   bool
}

// A Verb is what a Use does with its attribute.
type Verb uint8

// The verbs.
const (
	Mention   Verb = iota // only names it
	Read                  // as a bare interface value, or as Type by the rules of convert
	ReadOk                // GetOk
	Front                 // as Type, by the rules of tfvalue.Get
	Test                  // asks whether it has changed
	Write                 // stores a Type in it
	WriteAll              // stores each field of the struct Type
	Descend               // returns a view of it
	Assertion             // asserts that what was read is a Type
)

// A Type is as much of a Go type as decides what it can be converted to.
type Type struct {
	Kind  Kind
	Name  string // as messages name it
	Exact string // spelt so that identical types are spelt alike
	Bare  string // likewise, without its pointers and Optionals
	Param int    // the variable that stands for it, if it is a type parameter

	Key    Kind // of a Dictionary
	Elem   *Type
	Fields []StructField

	Pointer    bool // it is behind a pointer
	Wide       bool // a number that is an int, an int64 or a float64
	HasMethods bool // an interface that is not empty

	ReadsText, WritesText, ReadsJSON, WritesJSON bool // it has the methods for that
}

// JSONNumber is a string that both d.Set and tfvalue take for a number.
const JSONNumber = "encoding/json.Number"

// A StructField is a field as its struct declares it.
type StructField struct {
	Name, Tag          string
	Exported, Embedded bool
	Type               *Type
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
	Array
	Dictionary
	Record
	SDKSet
	TFBlock // a tfvalue.Block
)
