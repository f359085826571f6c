package input

import (
	"errors"

	"github.com/tfvalue/tfvalue/internal/paths"
)

// A mistake is the cause of a panic of package tfvalue. It tells that panic from one that a
// provider raises with an error of ours.
type mistake struct {
	error
	all paths.Errors
}

func (m mistake) Unwrap() error { return m.error }

// Mistake returns what to panic with over mistakes in the caller's program. It has the path
// of the first.
func Mistake(errs ...paths.Error) paths.Error {
	cause := errs[0].Unwrap()
	if len(errs) > 1 {
		cause = errors.Join(cause, paths.Errors(errs[1:]).Err())
	}
	return paths.WithCause(errs[0], mistake{cause, errs})
}

// Stopped returns the errors of a panic over a Mistake, and nil for no panic. Any other
// panic goes on.
func Stopped(recovered any) error {
	err, _ := recovered.(paths.Error)
	if m, ok := errors.AsType[mistake](err); ok {
		return m.all.Err()
	}
	if recovered != nil {
		panic(recovered)
	}
	return nil
}
