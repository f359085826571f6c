// Package ir is a small, serializable form of the Go code that touches schemas.
//
// An analyzer sees the syntax of one package only. A schema, the callback that
// reads it and the helper that the callback calls may be in three, so each
// package leaves its code in this form for its importers.
package ir

import "fmt"

// The packages whose functions are known by name and never lowered.
const (
	SDK        = "github.com/hashicorp/terraform-plugin-sdk/v2"
	Schema     = SDK + "/helper/schema"
	CustomDiff = SDK + "/helper/customdiff"
	Validation = SDK + "/helper/validation"
	Cty        = "github.com/hashicorp/go-cty/cty"
	Library    = "github.com/tfvalue/tfvalue"
	SDKv2      = Library + "/sdkv2"
	Value      = Library + "/value"
	Convert    = Library + "/convert"
)

// A Position is a place in a file. Unlike a token.Pos it means the same in
// every process. The zero Position is nowhere.
type Position struct {
	File                 string
	Offset, Line, Column int
}

func (p Position) String() string {
	return fmt.Sprintf("%s:%d:%d", p.File, p.Line, p.Column)
}

// A Package is the lowered code of one Go package.
type Package struct {
	Path    string
	Funcs   []*Func
	Init    *Func    // the initializers of its variables, then its init functions
	Exposed []string // the variables that are exported or that nothing here reads
	Needs   []string // the packages that its code names
}

// A Func is a function, a method or a function literal.
type Func struct {
	Name     string // path.Func or path.Type.Method; empty for a literal
	Params   []int  // variable numbers, the receiver's first
	Types    []int  // those that stand for its type parameters, the receiver's first
	Results  []int  // those of named results
	Captures []int  // those that a literal shares with the code around it
	Body     *Node

	Variadic   bool
	Builds     bool // its results may hold a schema or a function
	TakesData  bool // a parameter may hold a d
	Exported   bool
	Referenced bool // by other code of its package, tests apart
	InTest     bool
}

// A Node is an expression or a statement. Its Op says what the fields hold.
type Node struct {
	Op   Op
	Name string
	Var  int

	// Relevant says that a Dynamic method takes or returns a d or a schema.
	Relevant bool

	Args []*Node
	Func *Func
	Uses []*Use
	Type *Type
	Mark *Mark
}

// A Mark is where a literal was written, for a finding to point at.
type Mark struct {
	Pos      Position
	Silenced bool
}

// An Op is a kind of Node.
type Op uint8

// Expressions.
const (
	Unknown  Op = iota // evaluates Args; the result cannot be known
	Lose               // as Unknown, and anything may happen to the values of Args
	Either             // as Unknown, for a condition that goes both ways in practice
	Perhaps            // Args[0], or something unknown
	Zero               // nil, or the zero of any type
	String             // the constant Name
	Literal            // the bool or number constant Name
	Local              // the variable Var
	Global             // the package-level variable Name
	FuncRef            // the function Name, with Args[0] as its receiver if it has one
	Dynamic            // the method Name of the interface Args[0]
	Closure            // the literal Func
	Instance           // the generic function Args[0], with the type arguments Args[1:]
	GoType             // Type, as a type argument
	Struct             // of type Name; each of Args is a Pair
	Map                // each of Args is a Pair
	List               // of Args
	Grown              // the list Args[0], to which a loop is going to append
	Sized              // a list whose length Args give, and whose elements are yet to be stored
	Pair               // the key Args[0] and the value Args[1]; it makes Uses if the map may be a block
	Field              // Args[0].Name; Args[1], if there is one, makes its zero
	Index              // Args[0][Args[1]], and whether it is there; it makes Uses if the map may be a block
	Copy               // of the struct Args[0]; as a target of Assign, the struct that Args[0] points to
	Assert             // Args[0].(Name), and whether it holds; Name is that of a struct or empty; it makes Uses if Args[0] may come from d
	Not                // !Args[0]
	And                // Args[0] && Args[1]
	Or                 // Args[0] || Args[1]
	Equal              // Args[0] == Args[1]
	Concat             // Args[0] + Args[1], of strings
	Then               // evaluates Args[0], and is Args[1]
	Call               // Args[0](Args[1:]...), which makes Uses
	Spread             // Args[0]... as the last argument of a Call
)

// Statements. An expression is a statement too.
const (
	Block     Op = iota + Spread + 1 // Args in order
	Define                           // as a target of Assign: a new variable Var
	Assign                           // the targets Args[0].Args get the values Args[1].Args
	If                               // if Args[0] then Args[1] else Args[2]
	Loop                             // Args[0] runs any number of times, after Args[1] has blurred what it changes
	Range                            // as Loop, with the targets Args[3] and Args[4] ranging over Args[2]
	Breakable                        // Args[0], which a Break leaves
	Return                           // of Args
	Fail                             // a return with an error, or a panic
	Break                            // out of the nearest Loop, Range or Breakable
	Continue                         // the nearest Loop or Range
	Defer                            // the call Args[0]
	Jump                             // to a label
)

// Embedded starts the name of an embedded field, in a Pair or a Field.
const Embedded = "^"
