package paths

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/agext/levenshtein"
	"github.com/zclconf/go-cty/cty"
)

// The causes that package value documents.
var (
	ErrUnavailable = errors.New("value is not available here")
	ErrNoAttribute = errors.New("no such attribute")
	ErrType        = errors.New("wrong type")
	ErrRange       = errors.New("out of range")
	ErrUnknown     = errors.New("value is not known yet")
)

// An Error is a cause and the place where it was found.
type Error struct {
	steps []Step
	cause error
}

// At locates err below steps. If err has a path already, steps go before it.
func At(err error, steps ...Step) *Error {
	if e, ok := err.(*Error); ok && e != nil {
		return &Error{slices.Concat(steps, e.steps), e.cause}
	}
	return &Error{slices.Clone(steps), err}
}

func (e *Error) Error() string {
	if len(e.steps) == 0 {
		return fmt.Sprint(e.cause)
	}
	return fmt.Sprintf("%s: %v", e.Path(), e.cause)
}

// Unwrap returns the cause.
func (e *Error) Unwrap() error { return e.cause }

// Path returns the path in d.Get's notation, with * for an element of a set.
func (e *Error) Path() string { return Format(e.steps...) }

// CtyPath returns the path as far as the first set on it.
func (e *Error) CtyPath() cty.Path { return toCty(e.steps) }

// As lets errors.As read e as a cty.PathError.
func (e *Error) As(target any) bool {
	p, ok := target.(*cty.PathError)
	return ok && errors.As(e.CtyPath().NewErrorf("%v", e.cause), p)
}

// Errors gathers the problems of one walk. Paths grow as the walk unwinds, so
// a walk that finds nothing builds none.
type Errors []*Error

// Fail is the Errors of one problem at the current place.
func Fail(err error) Errors { return Errors{At(err)} }

// Failf is Fail with fmt.Errorf.
func Failf(format string, args ...any) Errors { return Fail(fmt.Errorf(format, args...)) }

// FailEach is the Errors of each problem that err joins, located below steps.
func FailEach(err error, steps ...Step) (errs Errors) {
	for _, leaf := range Leaves(err) {
		errs = append(errs, At(leaf, steps...))
	}
	return errs
}

// Add appends the problems found below step.
func (es *Errors) Add(step Step, below Errors) {
	for _, e := range below {
		*es = append(*es, At(e, step))
	}
}

// Err joins the problems, or returns nil if there are none.
func (es Errors) Err() error {
	if len(es) == 0 {
		return nil
	}
	errs := make([]error, len(es))
	for i, e := range es {
		errs[i] = e
	}
	return errors.Join(errs...)
}

// Leaves takes apart what errors.Join put together. Words that were wrapped around
// the whole go before each part.
func Leaves(err error) []error {
	if err == nil {
		return nil
	}
	if _, located := err.(*Error); !located {
		if inner := errors.Unwrap(err); inner != nil {
			prefix, found := strings.CutSuffix(err.Error(), inner.Error())
			if leaves := Leaves(inner); found && len(leaves) > 1 {
				for i, leaf := range leaves {
					leaves[i] = fmt.Errorf("%s%w", prefix, leaf)
				}
				return leaves
			}
		}
	}
	joined, ok := err.(interface{ Unwrap() []error })
	// fmt.Errorf with several %w unwraps alike, but has words of its own.
	if !ok || len(joined.Unwrap()) == 0 || fmt.Sprint(errors.Join(joined.Unwrap()...)) != err.Error() {
		return []error{err}
	}
	var leaves []error
	for _, e := range joined.Unwrap() {
		leaves = append(leaves, Leaves(e)...)
	}
	return leaves
}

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
		if score := 2*levenshtein.Distance(name, candidate, nil) + min(gap, 1); score < least {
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
