package input_test

import (
	"errors"
	"fmt"
	"slices"

	"github.com/tfvalue/tfvalue"
	"github.com/tfvalue/tfvalue/convert"
	"github.com/tfvalue/tfvalue/internal/testing/draw"
	"github.com/tfvalue/tfvalue/internal/testing/fixture"
	. "github.com/tfvalue/tfvalue/internal/testing/subject"
	"github.com/tfvalue/tfvalue/sdkv2"
	"github.com/tfvalue/tfvalue/value"
)

// checkOneAnswer reads each path in every way. It compares them with what comes of
// reading all of Input once and descending.
func (m moment) checkOneAnswer() error {
	whole, err := sdkv2.Input(m.d).Cty()
	if err != nil {
		return draw.Violation{Rule: ruleError, Detail: err.Error()}
	}
	for _, f := range m.schema {
		if f.Has(draw.Native) && !m.isExact() {
			continue
		}
		if err := m.checkPath(f.Name, f, value.FromCty(whole)); err != nil {
			return draw.Violation{Rule: ruleOneWay, Detail: err.Error()}
		}
		if f.Body == nil || f.Kind == draw.Tuple {
			continue
		}
		if err := blocksAre(tfvalue.Lookup[[]tfvalue.Block](m.d, f.Name), f, f.Has(draw.Native), fixture.Must(sdkv2.Input(m.d).At(f.Name))); err != nil {
			return draw.Violation{Rule: ruleOneWay, Detail: fmt.Sprintf("%s by Block: %v", f.Name, err)}
		}
	}
	return nil
}

func (m moment) checkPath(path string, f draw.Field, whole value.Value) error {
	wanted, err := whole.At(path)
	if err != nil {
		return err
	}
	got, err := sdkv2.Input(m.d).At(path)
	if err != nil {
		return err
	}
	if a, b := dataOf(fixture.Must(got.Cty())), dataOf(fixture.Must(wanted.Cty())); a != b {
		return fmt.Errorf("%s: At has %s, and all of Input %s", path, a, b)
	}
	// A Native number has no Go type that package tfvalue knows to be wide enough.
	name, _ := SplitTop(path)
	top, _ := m.schema.Field(name)
	switch {
	case f.Kind == draw.Bool:
		return scalarIs[bool](m.d, path, wanted, true)
	case f.Kind == draw.String:
		return scalarIs[string](m.d, path, wanted, true)
	case f.Kind == draw.Int:
		return scalarIs[int64](m.d, path, wanted, !top.Has(draw.Native))
	case f.Kind == draw.Float:
		return scalarIs[float64](m.d, path, wanted, !top.Has(draw.Native))
	case f.Kind == draw.List || f.Kind == draw.Set:
		if err := scalarIs[int](m.d, path+".#", fixture.Must(whole.At(path+".#")), false); err != nil {
			return err
		}
	}
	if f.Elem != nil && f.Elem.Kind == draw.String {
		if err := textsAre(m.d, path, f, whole); err != nil {
			return err
		}
	}
	for _, inner := range stepsInto(f, wanted) {
		if err := m.checkPath(path+inner.Name, inner, whole); err != nil {
			return err
		}
	}
	return nil
}

// stepsInto returns the fields directly inside v, each named by the step to it. One
// element of a list or a map is not there.
func stepsInto(f draw.Field, v value.Value) (inside []draw.Field) {
	add := func(inner draw.Field, step string) {
		inner.Name = step
		inside = append(inside, inner)
	}
	switch f.Kind {
	case draw.Object, draw.Group:
		for _, inner := range f.Body {
			add(inner, "."+inner.Name)
		}
	case draw.List:
		n, _ := v.Len() // 0 if it is unknown
		if f.Holds(draw.Native) || holdsDynamic(f) {
			n-- // a tuple has no element beyond its end
		}
		for i := range n + 1 {
			add(elementOf(f), fmt.Sprint(".", i))
		}
	case draw.Map:
		entries, _ := v.Entries() // none if it is unknown
		for key := range entries {
			add(elementOf(f), fmt.Sprintf("[%q]", key))
			if key == "k" {
				add(elementOf(f), ".k")
			}
		}
		if !holdsDynamic(f) {
			add(elementOf(f), ".absent")
		}
	}
	return inside
}

func holdsDynamic(f draw.Field) bool {
	return f.Kind == draw.Dynamic || slices.ContainsFunc(f.Body, holdsDynamic)
}

func scalarIs[T value.Scalar](d sdkv2.Data, path string, v value.Value, byPackageTfvalue bool) error {
	wanted, err := value.Get[T](v, "")
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	if byPackageTfvalue {
		if got := tfvalue.Lookup[T](d, path); got != wanted {
			return fmt.Errorf("%s by Lookup: got %q, want %q", path, got, wanted)
		}
		if got := tfvalue.Get[T](d, path); got != wanted.OrZero() {
			return fmt.Errorf("%s by tfvalue.Get: got %v, want %q", path, got, wanted)
		}
	}
	return ReadsAs(d, path, wanted)
}

// textsAre compares a collection of strings as Lookup gives it with its elements in whole.
func textsAre(d sdkv2.Data, path string, f draw.Field, whole value.Value) error {
	return textsAgree(f, fixture.Must(whole.At(path)),
		func() value.Optional[[]string] { return tfvalue.Lookup[[]string](d, path) },
		func() value.Optional[map[string]string] { return tfvalue.Lookup[map[string]string](d, path) })
}

func textsAgree(f draw.Field, v value.Value, slice func() value.Optional[[]string], byKey func() value.Optional[map[string]string]) error {
	var got, wanted string
	if f.Kind == draw.Map {
		got, wanted = fmt.Sprintf("%q", byKey()), fmt.Sprintf("%q", orUnknown[map[string]string](v))
	} else {
		got, wanted = showTexts(f, slice()), showTexts(f, orUnknown[[]string](v))
	}
	if got != wanted {
		return fmt.Errorf("%s by Lookup: got %s, want %s", f.Name, got, wanted)
	}
	return nil
}

// orUnknown reads a collection, which is unknown if an element is.
func orUnknown[T any](v value.Value) value.Optional[T] {
	o, err := convert.To[value.Optional[T]](v)
	if errors.Is(err, value.ErrUnknown) {
		return value.Unknown[T]()
	}
	return fixture.Must(o, err)
}

// blocksAre compares each read in each Block, at any depth, with the blocks of v.
func blocksAre(got value.Optional[[]tfvalue.Block], f draw.Field, isNative bool, v value.Value) error {
	wanted, keys := blocksIn(f, v)
	isUnknown := v.IsUnknown() || slices.ContainsFunc(wanted, value.Value.IsUnknown)
	switch {
	case got.IsUnknown() != isUnknown, got.IsNull() != v.IsNull():
		return fmt.Errorf("got %v for %v", got, v)
	case isUnknown:
		return nil
	case len(got.OrZero()) != len(wanted):
		return fmt.Errorf("got %d blocks, want %d", len(got.OrZero()), len(wanted))
	}
	for i, block := range got.OrZero() {
		if !block.Value().Equal(wanted[i]) || block.Key() != keys[i] {
			return fmt.Errorf("block %d is not Input's", i)
		}
		for _, inner := range f.Body {
			if err := fieldIs(block, inner, isNative, fixture.Must(wanted[i].At(inner.Name))); err != nil {
				return fmt.Errorf("%s: %w", inner.Name, err)
			}
		}
	}
	return nil
}

func blocksIn(f draw.Field, v value.Value) (blocks []value.Value, keys []string) {
	switch {
	case v.IsNull() || v.IsUnknown():
	case f.Kind == draw.Object || f.Kind == draw.Group:
		return []value.Value{v}, []string{""}
	case f.Kind == draw.Map:
		for key, block := range fixture.Must(v.Entries()) {
			blocks, keys = append(blocks, block), append(keys, key)
		}
	default:
		blocks = slices.Collect(fixture.Must(v.Elements()))
		keys = make([]string, len(blocks))
	}
	return blocks, keys
}

func fieldIs(block tfvalue.Block, f draw.Field, isNative bool, v value.Value) error {
	switch {
	case f.Body != nil && f.Kind != draw.Tuple:
		return blocksAre(block.Lookup[[]tfvalue.Block](f.Name), f, isNative, v)
	case f.Kind == draw.Bool:
		return Equal(f.Name, block.Lookup[bool](f.Name), fixture.Must(value.Get[bool](v, "")))
	case f.Kind == draw.String:
		return Equal(f.Name, block.Lookup[string](f.Name), fixture.Must(value.Get[string](v, "")))
	case f.Kind == draw.Int && !isNative:
		return Equal(f.Name, block.Lookup[int64](f.Name), fixture.Must(value.Get[int64](v, "")))
	case f.Kind == draw.Float && !isNative:
		return Equal(f.Name, block.Lookup[float64](f.Name), fixture.Must(value.Get[float64](v, "")))
	case f.Elem != nil && f.Elem.Kind == draw.String:
		return textsAgree(f, v,
			func() value.Optional[[]string] { return block.Lookup[[]string](f.Name) },
			func() value.Optional[map[string]string] { return block.Lookup[map[string]string](f.Name) })
	}
	got, err := block.Decode[value.Value](f.Name)
	return errors.Join(err, Equal(f.Name, got.Equal(v), true))
}

func showTexts(f draw.Field, o value.Optional[[]string]) string {
	texts, ok := o.Get()
	if !ok {
		return o.String()
	}
	if f.Kind == draw.Set {
		texts = slices.Sorted(slices.Values(texts))
	}
	return fmt.Sprintf("%q", texts)
}
