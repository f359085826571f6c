package bind

import (
	"fmt"
	"reflect"

	"github.com/tfvalue/tfvalue/internal/paths"
)

// callMethod runs a MarshalText, UnmarshalText or List of the plan's Go type.
func (p *plan) callMethod(method func() error) (err error) {
	defer func() {
		if recover() != nil {
			err = fmt.Errorf("%w: a method of %s panicked; does it embed a nil pointer?", paths.ErrType, p.goType)
		}
	}()
	if err := method(); err != nil {
		return &textError{p.goType, err}
	}
	return nil
}

// A textError keeps its cause out of its message, because parsers quote their
// input. errors.As still finds the cause.
type textError struct {
	goType reflect.Type
	cause  error
}

func (e *textError) Error() string   { return fmt.Sprintf("%v: not a valid %s", paths.ErrType, e.goType) }
func (e *textError) Unwrap() []error { return []error{paths.ErrType, e.cause} }
