package paths

import (
	"errors"
	"fmt"

	"github.com/agext/levenshtein"
)

// The causes that package value documents.
var (
	ErrUnavailable = errors.New("value is not available here")
	ErrNoAttribute = errors.New("no such attribute")
	ErrType        = errors.New("wrong type")
	ErrRange       = errors.New("out of range")
	ErrUnknown     = errors.New("value is not known yet")
)

// NoAttribute reports that name is not among names, and suggests the nearest.
func NoAttribute(name string, names []string) error {
	// Twice the distance, and one more for another length, so that two swapped
	// letters win a tie. The cost of a distance grows with the square of the length.
	best, least := "", 2*min(3, len(name))
	for _, candidate := range names {
		gap := max(len(candidate)-len(name), len(name)-len(candidate))
		if 2*gap >= least || len(name) > 100 {
			continue
		}
		score := 2*levenshtein.Distance(name, candidate, nil) + min(gap, 1)
		if score < least {
			best, least = candidate, score
		}
	}
	if best == "" {
		return fmt.Errorf("%w %q", ErrNoAttribute, name)
	}
	return fmt.Errorf("%w %q; did you mean %q?", ErrNoAttribute, name, best)
}

// WrongType reports a mismatch between two kinds of value.
func WrongType(want, have fmt.Stringer) error {
	return fmt.Errorf("%w: want %s, have %s", ErrType, want, have)
}
