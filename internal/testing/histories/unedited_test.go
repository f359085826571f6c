package histories_test

import (
	"fmt"
	"slices"
	"strconv"
	"testing"

	"github.com/zclconf/go-cty/cty"

	"github.com/tfvalue/tfvalue/internal/testing/draw"
	"github.com/tfvalue/tfvalue/internal/testing/fixture"
	"github.com/tfvalue/tfvalue/internal/testing/tofutest"
	"github.com/tfvalue/tfvalue/sdkv2/sdktest"
)

// The user writes one configuration, and then edits only a string that nothing depends on. Around
// that, releases opt in and out, and add and drop a field; the API swaps null and zero; and the
// object is imported. None of that may replace it, unless the plain SDK would from the same state.
func TestNothingButAnEditReplaces(t *testing.T) {
	t.Parallel()
	features := draw.AllApplies()
	features.NullAgainstZero, features.Unknowns = true, false
	draw.Check(t, features, 100, func(c draw.Case) error {
		random, step := fixture.NewRandom(c.Seed), draw.Step{Config: c.Steps[0].Config, Ignore: c.Steps[0].Ignore}
		releases := []draw.Schema{c.Schema, withAnotherField(c.Schema)}
		w := newWorld(releases[0], api{client: clients[c.Seed%len(clients)]}, false)
		w.driver = tofutest.InProcess(t, w.server(), "", typeName)
		step.Plain = random.OneIn(2) && !slices.ContainsFunc(c.Schema, draw.Field.IsNativeOnly)
		if w.take(step).Err() != nil {
			return nil // the other histories are about errors
		}
		var events []string
		for i := range 8 {
			event := fixture.Pick(random, "drift", "drift", "import", "refresh", "release", "opt in or out")
			events = append(events, event)
			switch event {
			case "drift":
				w.swapBlanks(random)
			case "import":
				w.take(draw.Step{Op: draw.Import, Plain: step.Plain})
			case "refresh":
				w.take(draw.Step{Op: draw.Refresh, Plain: step.Plain})
			case "release":
				slices.Reverse(releases)
				w.release(releases[0])
			default:
				step.Plain = !step.Plain && !slices.ContainsFunc(c.Schema, draw.Field.IsNativeOnly)
			}
			if random.OneIn(2) {
				other := draw.Expr{Key: draw.Other, Literal: strconv.Quote(strconv.Itoa(i))}
				step.Config.Items = append([]draw.Expr{other}, step.Config.Items...)
			}
			plain, got := w.plainFromHere(t, step), w.take(step)
			if got.Err() != nil {
				return nil
			}
			if got.Action == sdktest.Replace && !step.Plain && plain().Action != sdktest.Replace {
				return draw.Violation{Rule: "added replacement", Detail: fmt.Sprintf("after %q\nprior: %s\nplan:  %s", events, tofutest.Show(got.Prior), tofutest.Show(got.Planned))}
			}
		}
		return nil
	})
}

// withAnotherField adds an optional bool, which no configuration has, to each top-level block.
func withAnotherField(s draw.Schema) draw.Schema {
	s = slices.Clone(s)
	for i, f := range s {
		added := draw.Field{Name: "z", Kind: draw.Bool, Flags: draw.ForceNew | draw.Nullable}
		if f.Has(draw.Native) {
			added.Flags = 0
		}
		if f.Body != nil && f.Kind != draw.Tuple && !f.Has(draw.AsAttr|draw.Output) {
			s[i].Body = append(slices.Clip(f.Body), added)
		}
	}
	return s
}

// release changes the schema of the provider and of its API, which answers false for a new field.
func (w *world) release(next draw.Schema) {
	for i, f := range next {
		if len(f.Body) == len(w.schema[i].Body) {
			continue
		}
		w.api.object[f.Name] = refitted(w.api.object[f.Name], f, next.Value(draw.Expr{}).GetAttr(f.Name).Type())
	}
	w.schema = next
	w.driver.Use(w.server())
}

func refitted(v cty.Value, f draw.Field, ty cty.Type) cty.Value {
	if v.IsNull() {
		return cty.NullVal(ty)
	}
	if isOneBlock(f) {
		attributes := make(map[string]cty.Value)
		for _, inner := range f.Body {
			attributes[inner.Name] = cty.False
			if v.Type().HasAttribute(inner.Name) {
				attributes[inner.Name] = v.GetAttr(inner.Name)
			}
		}
		return cty.ObjectVal(attributes)
	}
	blocks := partsOf(f, v)
	for i, block := range blocks {
		blocks[i].value = refitted(block.value, block.field, cty.NilType)
	}
	if blocks == nil {
		return fixture.Container(ty, nil, nil)
	}
	return assemble(v.Type(), blocks)
}

// swapBlanks has the API swap some nulls and zeros, at any depth.
func (w *world) swapBlanks(random *fixture.Random) {
	for _, f := range w.schema {
		w.api.put(f, rewrite(f, w.api.object[f.Name], func(f draw.Field, v cty.Value) cty.Value {
			switch {
			case f.Name == "", f.Has(draw.Computed | draw.Output), isBlocks(f), isOneBlock(f), f.Kind == draw.Dynamic, !isBlank(v), random.OneIn(2):
				return v
			case v.IsNull():
				return orZero(f, v)
			}
			return cty.NullVal(v.Type())
		}))
	}
}
