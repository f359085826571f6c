package nullable

// Twins are set blocks that differ only by null against zero, and so are one to the SDK:
//
//	rule { port = 80 }
//	rule { port = 80, label = "" }

import (
	"maps"
	"slices"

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
	written, twins := make(map[string][]tree.Value), make(map[string][]tree.Value)
	for _, block := range v.Children() {
		key := sdkdata.LooseKey(block)
		written[key] = append(written[key], block)
	}
	for _, block := range sdkdata.WithComputed(f, tree.WithoutUnknowns(expected), v).Children() {
		key := sdkdata.LooseKey(block)
		twins[key] = append(twins[key], block)
	}
	var blocks []tree.Value
	for _, key := range slices.Sorted(maps.Keys(written)) {
		if len(twins[key]) > len(written[key]) {
			written[key] = twins[key]
		}
		blocks = append(blocks, written[key]...)
	}
	return tree.Compose(f.Shape, nil, blocks)
}
