package bind

import (
	"github.com/tfvalue/tfvalue/internal/shape"
	"github.com/tfvalue/tfvalue/internal/tree"
)

// WithKindsOf is withKindsOf for a stored value that is planned again.
func WithKindsOf(there, v tree.Value, declared *shape.Shape) tree.Value {
	return withKindsOf(there, v, declared)
}
