package paths

import (
	"errors"
	"fmt"
	"reflect"
	"slices"

	"github.com/zclconf/go-cty/cty"
)

// An Error is a *value.Error, for the packages that lie below value and so cannot name
// it. Above value, write err.(*value.Error) or errors.As, as users do.
type Error interface {
	error
	Path() string
	CtyPath() cty.Path
	Unwrap() error

	problem() *Problem
}

// A Problem is a cause and the place where it was found. value.Error embeds it.
type Problem struct {
	steps []Step
	cause error
}

// NewError gives a Problem its public type. Package value sets it when it is
// initialised. A program without that package cannot ask for the type.
var NewError = func(p Problem) Error { return &p }

// At locates err below steps. If err has a path already, steps go before it.
func At(err error, steps ...Step) Error {
	if inner, ok := problemOf(err); ok {
		return NewError(Problem{slices.Concat(steps, inner.steps), inner.cause})
	}
	return NewError(Problem{slices.Clone(steps), err})
}

// WithCause returns an error at the path of e.
func WithCause(e Error, cause error) Error { return NewError(Problem{e.problem().steps, cause}) }

// problemOf opens an error that NewError made. A caller's own type that embeds one has
// the same methods, but words of its own, so it stays closed.
func problemOf(err error) (*Problem, bool) {
	located, ok := err.(Error)
	if !ok || reflect.TypeOf(err) != reflect.TypeOf(NewError(Problem{})) || reflect.ValueOf(err).IsNil() {
		return nil, false
	}
	return located.problem(), true
}

func (p *Problem) problem() *Problem { return p }

func (p *Problem) Error() string {
	if len(p.steps) == 0 {
		return fmt.Sprint(p.cause)
	}
	return fmt.Sprintf("%s: %v", p.Path(), p.cause)
}

// Unwrap returns the cause.
func (p *Problem) Unwrap() error { return p.cause }

// Path returns the path in d.Get's notation, with * for an element of a set.
func (p *Problem) Path() string { return Format(p.steps...) }

// CtyPath returns the path as far as the first set on it.
func (p *Problem) CtyPath() cty.Path { return toCty(p.steps) }

// As lets errors.As read p as a cty.PathError.
func (p *Problem) As(target any) bool {
	pathError, ok := target.(*cty.PathError)
	return ok && errors.As(p.CtyPath().NewErrorf("%v", p.cause), pathError)
}
