// Package nullable has the rules for null against zero, and what we store about them.
// All are pure functions of a schema and some values.
//
//	declare.go  which attributes can be Nullable, and which replace the resource
//	sdk.go      what the SDK is shown, and how its answers are mended
//	set.go      the blocks of a set, which the SDK cannot be left to plan
//	twins.go    set blocks that differ only by null against zero
//	review.go   whether a change that the SDK cannot see is planned, held back or replaces
//	unknown.go  how the plan at apply is made to agree with the first
//	clear.go    what d.Clear undoes
//	applied.go  what an apply may claim
//	record.go   which attributes are stored as configured, as private data keeps it
//	migrate.go  the records of earlier releases
package nullable

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/tfvalue/tfvalue/internal/paths"
	"github.com/tfvalue/tfvalue/internal/sdk/sdkdata"
)

// A Lifecycle says what becomes of an object when an attribute changes.
type Lifecycle uint8

const (
	// Updated is a resource with an Update.
	Updated Lifecycle = iota
	// Replaced is a resource with none.
	Replaced
	// Read is a data source.
	Read
)

// Declare makes the attribute at path Nullable, or says why it cannot be.
func Declare(root *sdkdata.Field, path string, lifecycle Lifecycle) error {
	names := strings.Split(path, ".")
	f, err := find(root, names)
	if err == nil {
		err = checkAllowed(f)
	}
	if err != nil {
		steps := make([]paths.Step, len(names))
		for i, name := range names {
			steps[i] = paths.Attr(name)
		}
		return paths.At(fmt.Errorf("cannot be Nullable: %w", err), steps...)
	}
	f.Mark(sdkdata.Nullable)
	for above := f; above != nil && lifecycle != Read; above = above.Parent {
		// A set counts too, since the SDK cannot see a block that holds only nulls come or go.
		counts := above == f || above.Is(sdkdata.Set)
		if counts && (lifecycle == Replaced || isForceNew(above)) {
			above.Mark(sdkdata.ForcesReplace)
		}
	}
	return nil
}

func find(block *sdkdata.Field, names []string) (f *sdkdata.Field, err error) {
	for _, name := range names {
		if block != nil {
			f = block.Attr(name)
		}
		switch {
		case name != "" && strings.Trim(name, "0123456789*") == "":
			return nil, fmt.Errorf("%w %q; leave indexes out of the path", paths.ErrNoAttribute, name)
		case block == nil:
			return nil, paths.NoAttribute(name, nil)
		case f == nil:
			return nil, paths.NoAttribute(name, block.Shape.Names)
		}
		block = nil
		if f.Shape.HoldsObjects() {
			block = f.Elem
		}
	}
	return f, nil
}

func checkAllowed(f *sdkdata.Field) error {
	switch {
	case f.Is(sdkdata.Undeclared):
		return errors.New("the SDK keeps it itself")
	case f.Schema.Required:
		return errors.New("it is Required")
	case f.Is(sdkdata.WriteOnly):
		return errors.New("it is write-only")
	case f.Is(sdkdata.Defaulted):
		return errors.New("it has a default")
	case f.Is(sdkdata.Blocks):
		return errors.New("blocks are never null; name an attribute inside them, or set ConfigMode to attr")
	}
	return nil
}

// isForceNew reports whether the SDK would replace the resource over an edit of f. An
// edit in a set removes the block and adds another with all its fields, so a Required
// ForceNew sibling is enough.
func isForceNew(f *sdkdata.Field) bool {
	for above := f.Parent; above != nil; above = above.Parent {
		if above.Is(sdkdata.Set) && slices.ContainsFunc(above.Elem.Fields, isRequiredForceNew) {
			return true
		}
	}
	return f.Schema.ForceNew
}

func isRequiredForceNew(f *sdkdata.Field) bool { return f.Schema.Required && f.Schema.ForceNew }
