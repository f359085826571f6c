// Package survey holds what each package has to say about the uses of
// attributes, and draws the conclusions from one such report or from many.
//
// The two are apart because a helper cannot be judged by itself: whether it is
// wrong depends on every resource that calls it, in whichever package.
package survey

import (
	"go/token"

	"github.com/tfvalue/tfvalue/vet/internal/ir"
	"github.com/tfvalue/tfvalue/vet/internal/model"
	"github.com/tfvalue/tfvalue/vet/internal/trace"
)

// The checks, by the names of their analyzers.
const (
	Key      = "schemakey"
	Type     = "schematype"
	Zero     = "lostzero"
	Removal  = "lostremoval"
	Nullable = "nullable"
	Unread   = "unread"
)

// A Report is what was learnt by tracing one package.
type Report struct {
	Package string
	Dir     string

	Sites        []Site // in this package
	Observations []Observation
	Problems     []Problem // that need no other package's word

	Factories []Problem // that are problems if the provider has Extensions
	UsesSDKv2 bool      // as it must to write a Nullable path
	Extended  bool      // this package declares an Extension

	// As in trace.Result.
	Entered, Injected []string
	Dynamic           []trace.DynamicCall
	Untied            bool
}

// A Site is a use of an attribute.
type Site struct {
	Pos         ir.Position
	Constant    bool
	Loose       bool // it counts as a use only if it was seen to have a d
	IsAssertion bool
}

// An Observation is how a use fares with one resource.
type Observation struct {
	Outcome
	Problems []Problem
}

// An Outcome is an Observation but for its problems.
type Outcome struct {
	Site    ir.Position
	Key     string
	Checked bool // the resource, the key and that part of the schema are known

	Export string // as in trace.Origin
	Test   bool

	Resource ir.Position // only if it is Served or there are problems
	Served   bool

	Shape   Shape
	Maybe   bool // the attribute is there only under some condition
	Differs bool // tfvalue would not give what the SDK does
}

// A Shape is as much of an attribute as decides how it is read.
type Shape struct {
	Kind, Elem model.Kind

	MayHoldNil bool // as in model.Attr
	IsPlainSet bool // its elements differ for the SDK just where they do for tfvalue
	Reordered  bool // tfvalue gives its elements in another order than the SDK
}

// A Problem is a finding, unless another resource speaks for the use.
type Problem struct {
	Check   string
	Pos     ir.Position
	Path    string // that it is about; a struct can have a problem for each field
	Message string

	Alone    bool   // it stands even if the use works for other resources
	Awaits   bool   // an Extension that was not seen could make it right
	Missing  string // the top-level name that is not in the schema
	Silenced bool
}

// Pos returns the token.Pos of p, if it is in one of files.
func Pos(files []*token.File, p ir.Position) (token.Pos, bool) {
	for _, file := range files {
		if file.Name() == p.File {
			return file.Pos(p.Offset), true
		}
	}
	return token.NoPos, false
}
