package sdkv2

import (
	"strings"

	"github.com/tfvalue/tfvalue/internal/number"
	"github.com/tfvalue/tfvalue/internal/shape"
	"github.com/tfvalue/tfvalue/internal/tree"
)

// quickScalar answers the cases that take one read of d. At has the full rules.
func (in *input) quickScalar(path string) (s tree.Scalar, ok bool) {
	name, _, nested := strings.Cut(path, ".")
	if path[len(path)-1] == '%' || strings.IndexByte(path, '[') >= 0 || in.call != nil && in.call.overrides(name) {
		return s, false
	}
	defer func() {
		if recover() != nil {
			ok = false
		}
	}()
	got, exists := in.read(path)
	if s, ok = scalarFromSDK(got); !ok || s.State != tree.Known || s.Number != (number.Number{}) {
		return s, ok && exists && s.State == tree.Known
	}
	// At the top level, "" is the only zero that d can fail to have.
	p, planning := in.planner()
	null := tree.Scalar{Kind: s.Kind, State: tree.Null}
	if !exists && !nested && !planning && (s.Kind != shape.String || in.isRefresh()) {
		return null, true
	}
	basis, complete := in.basis()
	hasBasis := basis.Err() == nil
	if !hasBasis {
		basis = tree.NullOf(in.model().shape())
	}
	ref, err := basis.Scalar(path)
	switch {
	case err != nil:
		return s, false
	case !hasBasis && exists:
		return s, true
	case ref.State == tree.Known:
		return s, ref == s && (exists || !planning)
	case !exists && !planning:
		declared := fieldAt(in.model().schema, path)
		ok = declared == nil || !hasDefault(declared)
	case !exists: // a parent may be unknown, and so may whatever is Computed
		declared := in.model().schema[path]
		ok = ref.State == tree.Null && declared != nil && !hasDefault(declared) && (!declared.Computed || p.NewValueKnown(path))
	default: // inside a block, the SDK stores a zero for each null
		ok = nested && complete && ref.State == tree.Null && isKnownBlock(basis, path[:strings.LastIndexByte(path, '.')])
	}
	return null, ok
}

func isKnownBlock(v tree.Value, path string) bool {
	s, err := v.Scalar(path)
	return err == nil && s.Kind == shape.Object && s.State == tree.Known
}
