package value

import "github.com/tfvalue/tfvalue/internal/paths"

// An Error is one problem and the place where it was found. Its text has the
// path and never the value. Functions that find several problems return them
// joined, as by errors.Join. Besides Error, its methods are:
//
//	Path() string      // such as rule.0.port, with * for an element of a set
//	CtyPath() cty.Path // the same, as far as the first set
//	Unwrap() error     // the cause
type Error = paths.Error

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
