package paths

import (
	"errors"
	"fmt"
	"strings"
)

// Errors gathers the problems of one walk. Paths grow as the walk unwinds, so
// a walk that finds nothing builds none.
type Errors []Error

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
	switch wrapper := err.(type) {
	case nil:
		return nil
	case Error:
	case interface{ Unwrap() error }:
		return prefixedLeaves(err, wrapper.Unwrap())
	case interface{ Unwrap() []error }:
		return joinedLeaves(err, wrapper.Unwrap())
	}
	return []error{err}
}

// prefixedLeaves is for fmt.Errorf("reading the edge: %w", inner).
func prefixedLeaves(err, inner error) []error {
	leaves := Leaves(inner)
	if len(leaves) < 2 {
		return []error{err}
	}
	prefix, found := strings.CutSuffix(err.Error(), inner.Error())
	if !found {
		return []error{err}
	}
	for i, leaf := range leaves {
		leaves[i] = fmt.Errorf("%s%w", prefix, leaf)
	}
	return leaves
}

func joinedLeaves(err error, parts []error) []error {
	// fmt.Errorf with several %w unwraps as a join does, but has words of its own.
	isJoin := len(parts) > 0 && fmt.Sprint(errors.Join(parts...)) == err.Error()
	if !isJoin {
		return []error{err}
	}
	var leaves []error
	for _, part := range parts {
		leaves = append(leaves, Leaves(part)...)
	}
	return leaves
}
