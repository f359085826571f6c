// Package tags finds the fields of a struct that are tagged `cty:"name"`.
package tags

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/tfvalue/tfvalue/internal/paths"
)

// A Field is a tagged field, perhaps of an embedded struct.
type Field struct {
	Name  string
	Index []int
	Type  reflect.Type
}

// Fields returns the tagged fields of the struct t, sorted by tag. As with Go's
// own names, a field hides those with its tag that are embedded more deeply.
func Fields(t reflect.Type) ([]Field, paths.Errors) {
	var c collector
	c.collect(t, nil, []reflect.Type{t})
	slices.SortStableFunc(c.fields, func(a, b Field) int {
		if a.Name != b.Name {
			return strings.Compare(a.Name, b.Name)
		}
		return len(a.Index) - len(b.Index)
	})
	var visible []Field
	for _, f := range c.fields {
		if last := len(visible) - 1; last < 0 || visible[last].Name != f.Name {
			visible = append(visible, f)
		} else if len(visible[last].Index) == len(f.Index) {
			c.fail(f.Name, "two fields of %s have this tag", t)
		}
	}
	return visible, c.errs
}

type collector struct {
	fields []Field
	errs   paths.Errors
}

func (c *collector) collect(t reflect.Type, index []int, enclosing []reflect.Type) {
	for i := range t.NumField() {
		f := t.Field(i)
		name, at := f.Tag.Get("cty"), slices.Concat(index, f.Index)
		inner := f.Type
		if inner.Kind() == reflect.Pointer {
			inner = inner.Elem()
		}
		switch {
		case name == "-":
		case name != "" && !f.IsExported():
			c.fail(name, "field %s of %s is not exported", f.Name, t)
		case name != "":
			c.fields = append(c.fields, Field{name, at, f.Type})
		case f.Anonymous && inner.Kind() == reflect.Struct && !slices.Contains(enclosing, inner):
			c.collect(inner, at, append(enclosing, inner))
		}
	}
}

func (c *collector) fail(name, format string, args ...any) {
	c.errs.Add(paths.Attr(name), paths.Failf("%w: %s", paths.ErrType, fmt.Sprintf(format, args...)))
}
