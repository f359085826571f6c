package nullable

// Twins are set blocks that differ only by null against zero, and so are one to the SDK:
//
//	rule { port = 80 }
//	rule { port = 80, label = "" }

import (
	"github.com/tfvalue/tfvalue/internal/sdk/sdkdata"
	"github.com/tfvalue/tfvalue/internal/tree"
)

// WithTwinsOf returns a written attribute in which one block stands for each of its twins in
// expected, the plan or the prior state. An API that cannot say unset has only one, and so does
// d.Set; to take the other for lost would plan it again for ever.
func WithTwinsOf(f *sdkdata.Field, v, expected tree.Value) tree.Value {
	if !f.Holds(sdkdata.Nullable) || !f.Holds(sdkdata.Set) || expected.Len() == 0 {
		return v
	}
	v = sdkdata.Zip(f, v, expected, sdkdata.Planned, WithTwinsOf)
	if !f.Is(sdkdata.Set) || v.Len() >= expected.Len() {
		return v
	}
	configuredKey := func(block tree.Value) string {
		return sdkdata.LooseKey(sdkdata.Without(sdkdata.Computed, f.Elem, block))
	}
	blocks, written := v.Children(), make(map[string]tree.Value)
	for _, block := range blocks {
		written[configuredKey(block)] = block
	}
	for _, j := range sdkdata.LeftOver(sdkdata.Pair(f, v.Flat(), expected.Flat(), sdkdata.Planned), expected.Len()) {
		other := expected.Child(j)
		block, ok := written[configuredKey(other)]
		if twin := sdkdata.WithComputed(f.Elem, tree.WithoutUnknowns(other), block); ok && sdkdata.LooselyEqual(twin, block) {
			blocks = append(blocks, twin)
		}
	}
	return tree.Compose(f.Shape, nil, blocks)
}

// MergedTwins returns a set in f whose configured twins are one block in the plan, or nil. That
// is so where a custom hash, a StateFunc or a DiffSuppressFunc has the last word on its blocks.
func MergedTwins(f *sdkdata.Field, configured, planned tree.Value) *sdkdata.Field {
	if !f.Holds(sdkdata.Nullable) || !f.Holds(sdkdata.Set) || planned.Len() == 0 {
		return nil
	}
	configured = configured.Flat()
	isShorter := f.Is(sdkdata.Set) && planned.Len() < configured.Len() && tree.IsWhollyKnown(configured)
	if isShorter && sdkdata.HasTwins(f, configured) {
		return f
	}
	plans := sdkdata.CounterpartsIn(f, configured, planned, sdkdata.Planned)
	for i := range configured.Len() {
		if set := MergedTwins(f.Child(i), configured.Child(i), plans.Of(i)); set != nil {
			return set
		}
	}
	return nil
}
