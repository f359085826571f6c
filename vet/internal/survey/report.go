// Package survey holds what each package has to say about the uses of
// attributes, and draws the conclusions from one such report or from many.
//
// The two are apart because a helper cannot be judged by itself: whether it is
// wrong depends on every resource that calls it, in whichever package.
package survey

import (
	"go/token"

	"github.com/tfvalue/tfvalue/vet/internal/ir"
	"github.com/tfvalue/tfvalue/vet/internal/trace"
)

// The checks, by the names of their analyzers.
const (
	Key      = "schemakey"
	Type     = "schematype"
	Zero     = "lostzero"
	Removal  = "lostremoval"
	Nullable = "nullable"
)

// A Report is what was learnt by tracing one package.
type Report struct {
	Package string
	Dir     string

	Sites        []Site // in this package
	Observations []Observation
	Problems     []Problem // that need no other package's word
	Rewrites     []Rewrite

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
	Pos      ir.Position
	Constant bool
	Loose    bool // it counts as a use only if it was seen to have a d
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

	Scalar  string // the Go type that d.Get gives, if it is a scalar
	Maybe   bool   // the attribute is there only under some condition
	Differs bool   // the front door would not do what the SDK's method does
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

// A Rewrite converts some uses to the front door, if all is well with them.
type Rewrite struct {
	Message string
	Sites   []ir.Position
	Scalar  string // the type that is read; empty for a test of change

	// Lenient says that with any schema, the new code does what the old does.
	Lenient bool

	Edits  []Edit
	Import []Edit // the same for each rewrite in a file
}

// An Edit replaces the bytes from Start to End in the file of its Rewrite.
type Edit struct {
	Start, End int
	Text       string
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
