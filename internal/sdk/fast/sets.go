package fast

// The SDK's plan for a set takes time in the square of its length: five seconds to edit one block of
// a thousand. So where no provider code can read the set, it is shown a sample.

import (
	"reflect"
	"slices"
	"strings"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfvalue/tfvalue/internal/sample"
	"github.com/tfvalue/tfvalue/internal/sdk/sdkdata"
	"github.com/tfvalue/tfvalue/internal/shape"
	"github.com/tfvalue/tfvalue/internal/statejson"
	"github.com/tfvalue/tfvalue/internal/tree"
)

// minBlocks is the length from which a set is worth the work.
const minBlocks = 8

type planner func(*tfprotov5.PlanResourceChangeRequest) (*tfprotov5.PlanResourceChangeResponse, error)

// planBySample returns nil if no set can be shortened, or if the SDK's answer leaves a doubt.
func (r *resource) planBySample(req *tfprotov5.PlanResourceChangeRequest, values sample.Pair, config tree.Value, plan planner) *tfprotov5.PlanResourceChangeResponse {
	sets := r.shortSets(nil, values)
	if len(sets) == 0 {
		return nil
	}
	short := r.restated(req, sets.Prior(values.Prior), sets.Proposed(values.Proposed), sets.Proposed(config))
	if short == req {
		return nil
	}
	resp, err := plan(short)
	switch {
	case err != nil || len(resp.Diagnostics) > 0:
		return nil
	case resp.PlannedState == req.PriorState:
		return resp
	}
	planned, ok := sets.Restore(r.decode(resp.PlannedState))
	if resp.PlannedState = r.encode(planned); !ok || resp.PlannedState == nil {
		return nil
	}
	return resp
}

// restated returns req with other values, or as it is if one of them cannot be sent.
func (r *resource) restated(req *tfprotov5.PlanResourceChangeRequest, prior, proposed, config tree.Value) *tfprotov5.PlanResourceChangeRequest {
	other := *req
	other.PriorState, other.ProposedNewState, other.Config = r.encode(prior), r.encode(proposed), r.encode(config)
	if other.PriorState == nil || other.ProposedNewState == nil || other.Config == nil {
		return req
	}
	return &other
}

// withSetsAsText is for a plan in which the SDK must see all of a large set. It compares the state
// with its plan, whose numbers it has parsed from text. If those of a set differ in precision, it goes
// on to compare each block with every other, which takes many times as long as the rest.
func withSetsAsText(object, prior tree.Value) tree.Value {
	return tree.Rebuild(object, func(i int, attr tree.Value) tree.Value {
		if !isLargeSet(prior.Child(i)) {
			return attr
		}
		return tree.WithIntegersAsText(attr)
	})
}

func isLargeSet(v tree.Value) bool { return v.Kind() == shape.Set && v.Len() >= minBlocks }

// shortSets finds the sets of an object, and those of the blocks in its lists.
func (b *body) shortSets(path []int, object sample.Pair) (sets sample.Sets) {
	for i := range object.Len() {
		name, attr := object.Prior.Key(i), object.Child(i)
		switch s, inner := b.fields[name], b.blocks[name]; {
		case inner == nil:
		case s.Type == schema.TypeList && len(inner.blocks) > 0:
			for j := range attr.Len() {
				sets = append(sets, inner.shortSets(slices.Concat(path, []int{i, j}), attr.Child(j))...)
			}
		case isLargeSet(attr.Prior) && s.Set == nil && s.StateFunc == nil && !inner.rewrites:
			if set := sample.Shorten(slices.Concat(path, []int{i}), attr, readerOf(inner.cached)); set != nil {
				sets = append(sets, set)
			}
		}
	}
	return sets
}

func readerOf(block *schema.Resource) sample.Reader {
	return func(v tree.Value, isProposed bool) (_ sample.Reading, ok bool) {
		defer sdkdata.CatchPanic(new(error))
		content, ok := readElement(block, v, isProposed)
		hash := schema.HashResource(block)(content)
		return sample.Reading{Hash: max(hash, -hash), Content: content}, ok // the SDK drops the sign
	}
}

// readElement is read for an element of a list or set. It refuses one with nothing in it, such as
// "" or `options {}`, which the SDK reads as nil in some places and not in others.
func readElement(elem any, v tree.Value, isProposed bool) (_ any, ok bool) {
	if s, isSchema := elem.(*schema.Schema); isSchema && v.Kind().IsPrimitive() && leavesATrace(v) {
		return read(s, v, isProposed)
	}
	block, isBlock := elem.(*schema.Resource)
	if !isBlock || !slices.ContainsFunc(v.Children(), leavesATrace) {
		return nil, false
	}
	fields, attrs := block.SchemaMap(), make(map[string]any, v.Len())
	for i := range v.Len() {
		if attrs[v.Key(i)], ok = read(fields[v.Key(i)], v.Child(i), isProposed); !ok {
			return nil, false
		}
	}
	return attrs, true
}

func leavesATrace(v tree.Value) bool {
	return v.State() == tree.Known && (!v.IsZero() || v.Kind() == shape.Bool || v.Kind() == shape.Number)
}

// read returns v as d.Get has it, with its defaults if it is proposed. It refuses what the SDK
// would change on the way, such as the float 0.30000000000000001 or the map key "a.b".
func read(s *schema.Schema, v tree.Value, isProposed bool) (_ any, ok bool) {
	if v.State() == tree.Null && isProposed {
		if preset, err := s.DefaultValue(); preset != nil || err != nil {
			return preset, err == nil && v.Kind().IsPrimitive() && reflect.TypeOf(preset) == reflect.TypeOf(s.ZeroValue())
		}
	}
	switch {
	case mayHoldAnything(v):
		return nil, false
	case s.Type == schema.TypeList || s.Type == schema.TypeSet:
		return readElements(s, v, isProposed)
	case v.State() == tree.Null:
		return s.ZeroValue(), true
	case s.Type == schema.TypeBool:
		return v.Bool(), true
	case s.Type == schema.TypeInt:
		i, isWhole := v.Int64()
		return int(i), isWhole && int64(int(i)) == i
	case s.Type == schema.TypeFloat:
		rounded, err := statejson.Rounded(string(v.Number().AppendText(nil)))
		return rounded.Nearest(), err == nil && rounded == v.Number()
	case s.Type == schema.TypeString:
		return v.Text(), !sdkdata.ReadsAsUnknown(v.Text())
	}
	entries := make(map[string]any, v.Len())
	for i, key := range v.Keys() {
		entry := v.Child(i)
		if entry.Kind() != shape.String || !leavesATrace(entry) || sdkdata.ReadsAsUnknown(entry.Text()) || key == "" || strings.ContainsAny(key, ".%#") {
			return nil, false
		}
		entries[key] = entry.Text()
	}
	return entries, true
}

func readElements(s *schema.Schema, v tree.Value, isProposed bool) (_ any, ok bool) {
	elems := make([]any, v.Len())
	for i := range elems {
		if elems[i], ok = readElement(s.Elem, v.Child(i), isProposed); !ok {
			return nil, false
		}
	}
	if s.Type == schema.TypeList {
		return elems, true
	}
	set := schema.NewSet(s.ZeroValue().(*schema.Set).F, elems)
	set.F = nil // no two functions are deeply equal
	return set, set.Len() == len(elems)
}
