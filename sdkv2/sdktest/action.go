package sdktest

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/hashicorp/terraform-plugin-go/tftypes"
	"github.com/zclconf/go-cty/cty"

	"github.com/tfvalue/tfvalue/internal/tree"
)

// An Action is what a plan does to a resource.
type Action int

// The actions.
const (
	None Action = iota
	Create
	Update
	Replace
	Delete
)

func (a Action) String() string {
	if a < None || a > Delete {
		return "Action(" + strconv.Itoa(int(a)) + ")"
	}
	return [...]string{"none", "create", "update", "replace", "delete"}[a]
}

func (w *work) actionOf(prior, planned tree.Value, requiresReplace []*tftypes.AttributePath) Action {
	if prior.State() == tree.Null {
		return Create
	}
	// Every path is looked at, since one that leads nowhere is an error.
	replaces := make([]bool, len(requiresReplace))
	for i, path := range requiresReplace {
		replaces[i] = w.changesAt(ctyPath(path), prior, planned)
	}
	switch {
	case slices.Contains(replaces, true):
		return Replace
	case tree.Equal(prior, planned):
		return None
	}
	return Update
}

func (w *work) changesAt(path cty.Path, prior, planned tree.Value) bool {
	before, wasThere := follow(prior, path)
	after, isThere := follow(planned, path)
	switch {
	case !wasThere && !isThere:
		w.must(fmt.Errorf("%s: %s requires replacement, but is neither in the state nor in the plan", invalidPlan, formatPath(path)))
	case w.isWriteOnly(path):
		return true // it is null on both sides, so only the provider can know
	case !wasThere:
		return after.State() != tree.Null
	case !isThere:
		return before.State() != tree.Null
	}
	return !tree.Equal(before, after)
}

func (w *work) isWriteOnly(path cty.Path) bool {
	member, err := w.schema.Lookup(formatPath(path))
	return err == nil && member.WriteOnly
}
