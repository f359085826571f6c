package value

import (
	"github.com/zclconf/go-cty/cty"

	"github.com/tfvalue/tfvalue/internal/paths"
)

// An Error is one problem and the place where it was found. Its text has the
// path and never the value. Functions that find several problems return them
// joined, as by errors.Join.
type Error struct {
	located
}

type located = paths.Problem

// The packages that this one is built on make errors too, and cannot import it.
func init() {
	paths.NewError = func(p paths.Problem) paths.Error { return &Error{p} }
}

// Error returns the path and the cause.
func (e *Error) Error() string { return e.located.Error() }

// Path returns a path such as rule.0.port, with * for an element of a set.
func (e *Error) Path() string { return e.located.Path() }

// CtyPath returns the path as far as the first set on it.
func (e *Error) CtyPath() cty.Path { return e.located.CtyPath() }

// Unwrap returns the cause, such as one that wraps [ErrType].
func (e *Error) Unwrap() error { return e.located.Unwrap() }

// As lets errors.As read e as a cty.PathError.
func (e *Error) As(target any) bool { return e.located.As(target) }

// The causes of an [Error], for errors.Is.
var (
	// ErrUnavailable is a read of the zero Value, such as the configuration
	// during a refresh.
	ErrUnavailable = paths.ErrUnavailable
	// ErrNoAttribute is a path that is malformed or outside the type.
	ErrNoAttribute = paths.ErrNoAttribute
	// ErrType is a value of another type than the one asked for.
	ErrType = paths.ErrType
	// ErrRange is an overflow, a lost fraction, or input past a stated limit.
	ErrRange = paths.ErrRange
	// ErrUnknown is an unknown where there is no way to say so.
	ErrUnknown = paths.ErrUnknown
)
