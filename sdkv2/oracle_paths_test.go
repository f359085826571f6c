package sdkv2_test

import (
	"fmt"
	"slices"

	"github.com/tfvalue/tfvalue"
	"github.com/tfvalue/tfvalue/internal/testing/draw"
	"github.com/tfvalue/tfvalue/internal/testing/fixture"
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
	// A Native number has no Go type that the front door knows to be wide enough.
	name, _ := splitTop(path)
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

func scalarIs[T value.Scalar](d sdkv2.Data, path string, v value.Value, byFrontDoor bool) error {
	wanted, err := value.Get[T](v, "")
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	if byFrontDoor {
		if got := tfvalue.Lookup[T](d, path); got != wanted {
			return fmt.Errorf("%s by Lookup: got %q, want %q", path, got, wanted)
		}
		if got := tfvalue.Get[T](d, path); got != wanted.OrZero() {
			return fmt.Errorf("%s by tfvalue.Get: got %v, want %q", path, got, wanted)
		}
	}
	return readsAs(d, path, wanted)
}

// textsAre compares a collection of strings as a Reader and the front door give it.
func textsAre(d sdkv2.Data, path string, f draw.Field, whole value.Value) error {
	read := func(v value.Value) (text string, err error) {
		err = v.Read(func(r *value.Reader) {
			if f.Kind == draw.Map {
				text = fmt.Sprintf("%q", value.Map[string](r, path))
			} else {
				text = showTexts(f, value.Slice[string](r, path))
			}
		})
		return text, err
	}
	wanted, wantErr := read(whole)
	if got, err := read(sdkv2.Input(d)); got != wanted || (err == nil) != (wantErr == nil) {
		return fmt.Errorf("%s by Reader: got %s, %v; want %s, %v", path, got, err, wanted, wantErr)
	}
	var got string
	if f.Kind == draw.Map {
		got = fmt.Sprintf("%q", tfvalue.Lookup[map[string]string](d, path))
	} else {
		got = showTexts(f, tfvalue.Lookup[[]string](d, path))
	}
	// A null element is an error for a Reader, and a zero for the front door.
	if wantErr == nil && got != wanted {
		return fmt.Errorf("%s by Lookup: got %s, want %s", path, got, wanted)
	}
	return nil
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
