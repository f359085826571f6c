package server

import (
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfvalue/tfvalue/internal/paths"
	"github.com/tfvalue/tfvalue/internal/sdk/nullable"
	"github.com/tfvalue/tfvalue/internal/sdk/request"
	"github.com/tfvalue/tfvalue/internal/sdk/sdkdata"
	"github.com/tfvalue/tfvalue/internal/tree"
)

// requiresReplace returns the SDK's paths and ours. Terraform replaces if any of them has
// changed at all, so one of the SDK's is dropped where only we have made it change. The SDK names a
// ForceNew set when it has lost `group { members = [] }` from its state, and plans the same set.
func (p *plan) requiresReplace(sdkPaths []*tftypes.AttributePath, answer tree.Value, planned request.Attributes) []*tftypes.AttributePath {
	whole := request.Reshape(p.Resource.Shape, answer, planned)
	verdicts := make(map[string]bool) // the SDK names a set once for each field of each block
	result := slices.DeleteFunc(sdkPaths, func(sdkPath *tftypes.AttributePath) bool {
		path := pathOf(sdkPath)
		if f := p.Resource.Root.Below(path, 0); !f.Holds(sdkdata.Nullable) && !nullable.IsEntry(f) {
			return false
		}
		if _, ok := verdicts[path]; !ok {
			verdicts[path] = isUnchangedAt(sdkPath, p.State.Value(), whole) || isUnchangedAt(sdkPath, p.State.Value(), answer)
		}
		return verdicts[path]
	})
	for _, f := range p.review.Replacing {
		path := tftypes.NewAttributePath().WithAttributeName(f.Top().Name)
		if !slices.ContainsFunc(result, func(other *tftypes.AttributePath) bool { return path.Equal(other) }) {
			result = append(result, path)
		}
	}
	return result
}

// isUnchangedAt reports whether the SDK takes two objects for the same at a path. A zero
// in a list block is a change if the other list has no such block.
func isUnchangedAt(path *tftypes.AttributePath, prior, planned tree.Value) bool {
	sidesAt := func(at *tftypes.AttributePath) (before, after tree.Value) {
		before, _ = prior.At(pathOf(at))
		after, _ = planned.At(pathOf(at))
		return before, after
	}
	for at := path; at != nil; at = at.WithoutLastStep() {
		index, inList := at.LastStep().(tftypes.ElementKeyInt)
		if !inList {
			continue
		}
		before, after := sidesAt(at.WithoutLastStep())
		if (int(index) < before.Len()) != (int(index) < after.Len()) {
			return false
		}
	}
	return sdkdata.LooselyEqual(sidesAt(path))
}

// pathOf stops at a set element.
func pathOf(path *tftypes.AttributePath) string {
	var steps []paths.Step
	for _, step := range path.Steps() {
		switch step := step.(type) {
		case tftypes.AttributeName:
			steps = append(steps, paths.Attr(string(step)))
		case tftypes.ElementKeyString:
			steps = append(steps, paths.Key(string(step)))
		case tftypes.ElementKeyInt:
			steps = append(steps, paths.Index(int(step)))
		default:
			return paths.Format(steps...)
		}
	}
	return paths.Format(steps...)
}
