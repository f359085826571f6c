package bind

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/tfvalue/tfvalue/internal/paths"
	"github.com/tfvalue/tfvalue/internal/shape"
	"github.com/tfvalue/tfvalue/internal/tree"
)

// The keys of struct tags.
const (
	ctyTag          = "cty"
	jsonTag         = "json"
	mapstructureTag = "mapstructure" // what d.Set reads
)

// A structField is a field that stands for an attribute, perhaps in an embedded struct.
type structField struct {
	attribute string // in NFC
	name      string // by which Names would know it
	index     []int
	goType    reflect.Type
}

// structFields returns the fields of the struct t that stand for attributes of the
// object s, sorted by attribute. If s is nil, the fields are to decide the attributes.
func (m mode) structFields(t reflect.Type, s *shape.Shape) ([]structField, paths.Errors) {
	switch {
	case hasTag(t, ctyTag, nil):
		return m.fieldsByTag(t, s, ctyTag)
	case m.direction == forSet && hasTag(t, mapstructureTag, nil):
		// A struct that d.Set takes must mean what it means to d.Set. But a client's
		// struct may have these tags for other ends, beside the json tags that fit.
		fields, errs := m.fieldsByTag(t, s, mapstructureTag)
		fits := s != nil && errs == nil
		if fits || !hasTag(t, jsonTag, nil) {
			return fields, errs
		}
	}
	return m.fieldsByTag(t, s, jsonTag)
}

// hasTag reports whether a field of t, or of a struct that it embeds, has a tag with
// this key. A cty:"-" does not count, so that it can hide a field from json tags.
func hasTag(t reflect.Type, key string, enclosing []reflect.Type) bool {
	enclosing = append(enclosing, t)
	for i := range t.NumField() {
		f := t.Field(i)
		if f.Tag.Get(ctyTag) == "-" {
			continue
		}
		if f.Tag.Get(key) != "" {
			return true
		}
		inner := embeddedStruct(f)
		if inner != nil && !slices.Contains(enclosing, inner) && hasTag(inner, key, enclosing) {
			return true
		}
	}
	return false
}

// embeddedStruct returns the struct that f embeds, or nil.
func embeddedStruct(f reflect.StructField) reflect.Type {
	t := f.Type
	if t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	if !f.Anonymous || t.Kind() != reflect.Struct {
		return nil
	}
	return t
}

// isOneValue reports whether the struct t is a value like time.Time, and not a group of fields.
func isOneValue(t reflect.Type) bool {
	hasFields := slices.ContainsFunc(reflect.VisibleFields(t), reflect.StructField.IsExported)
	return !hasFields && (wrapperOp(t) != opMismatch || fromGo.isText(t))
}

func (m mode) fieldsByTag(t reflect.Type, s *shape.Shape, key string) ([]structField, paths.Errors) {
	c := collector{names: m.names, object: s}
	c.collect(t, key, nil, nil)

	// With no tag and no entry in Names, the struct was probably never meant for this.
	// d.Set does take one, by its Go names.
	isMeant := c.sawName || m.direction == forSet && len(c.found) > 0
	if !isMeant && t.NumField() > 0 {
		return nil, paths.Failf("%w: %s has no field with a cty or json tag", paths.ErrType, t)
	}

	slices.SortStableFunc(c.found, func(a, b structField) int {
		if a.attribute != b.attribute {
			return strings.Compare(a.attribute, b.attribute)
		}
		return len(a.index) - len(b.index)
	})
	// As with Go's own names, a field hides those that are embedded more deeply.
	var visible []structField
	for _, f := range c.found {
		last := len(visible) - 1
		switch {
		case last < 0 || visible[last].attribute != f.attribute:
			visible = append(visible, f)
		case len(visible[last].index) == len(f.index):
			c.fail(f.attribute, "two fields of %s stand for this attribute", t)
		}
	}
	for _, f := range c.passedOver {
		if !slices.ContainsFunc(visible, func(v structField) bool { return v.attribute == f.attribute }) {
			c.fail(f.attribute, `field %s is in an embedded struct that has no tags; name it in convert.Names, or tag the struct cty:"-"`, f.name)
		}
	}
	if s != nil {
		visible = slices.DeleteFunc(visible, c.lacksAttribute)
	}
	return visible, c.errs
}

// A collector gathers the fields of a struct and of those that it embeds.
type collector struct {
	names  *Names
	object *shape.Shape // or nil

	found      []structField
	passedOver []structField // untagged and embedded, yet named like an attribute
	sawName    bool          // in a tag or in Names
	errs       paths.Errors
}

// collect reads the fields of t, which lies at index, by the tags with this key.
func (c *collector) collect(t reflect.Type, key string, index []int, enclosing []reflect.Type) {
	enclosing = append(enclosing, t)
	for i := range t.NumField() {
		f := t.Field(i)
		field := structField{name: f.Name, index: slices.Concat(index, f.Index), goType: f.Type}
		tagName, hidden := nameInTag(f, key)
		renamed, inNames := c.names.lookup(f.Name, tagName)
		inner := embeddedStruct(f)
		c.sawName = c.sawName || inNames || key != ctyTag && f.Tag.Get(key) != ""

		switch {
		case inNames && renamed == "", hidden && !inNames:
		case inner != nil && tagName == "" && !inNames && !isOneValue(inner):
			if !slices.Contains(enclosing, inner) {
				c.collect(inner, embeddedKey(inner, key), field.index, enclosing)
			}
		case !f.IsExported():
			// Reflection cannot reach it. That is news only to whoever gave it a name.
			hasCtyName := key == ctyTag && tagName != ""
			isNamedStruct := inner != nil && (tagName != "" || inNames)
			if hasCtyName || isNamedStruct {
				c.sawName = true
				c.fail(cmp.Or(renamed, tagName), "field %s of %s is not exported", f.Name, t)
			}
		case inNames:
			c.add(field, renamed)
		case tagName != "":
			c.sawName = true
			field.name = tagName
			c.add(field, tagName)
		case key != ctyTag:
			attribute, _ := c.attributeLike(f.Name)
			c.add(field, attribute)
		case len(index) > 0 && !hasTag(t, ctyTag, nil):
			// Beside cty tags, untagged fields are left alone. But whoever embeds a whole
			// struct of them expects those that are named like attributes to be used.
			attribute, ok := c.attributeLike(f.Name)
			if ok {
				field.attribute = attribute
				c.passedOver = append(c.passedOver, field)
			}
		}
	}
}

// embeddedKey returns the key of the tags to read in an embedded struct. A client's
// struct keeps its json tags when a struct with cty tags embeds it to add a field.
func embeddedKey(inner reflect.Type, outerKey string) string {
	if !hasTag(inner, outerKey, nil) && hasTag(inner, jsonTag, nil) {
		return jsonTag
	}
	return outerKey
}

// nameInTag returns the name that a tag gives f, and whether a tag hides f.
func nameInTag(f reflect.StructField, key string) (name string, hidden bool) {
	tag := f.Tag.Get(key)
	if tag == "-" || f.Tag.Get(ctyTag) == "-" {
		return "", true
	}
	if key == ctyTag {
		return tag, false // gocty's tags have no options
	}
	name, _, _ = strings.Cut(tag, ",")
	if name == "-" {
		// To encoding/json this is a key, but no attribute has that name, and
		// clients do write "-,omitempty" to hide a field.
		return "", true
	}
	return name, false
}

func (c *collector) add(f structField, attribute string) {
	f.attribute = tree.Normalize(attribute)
	c.found = append(c.found, f)
}

// attributeLike returns the one attribute that is goName but for case and underscores,
// as project_id is ProjectID. If there is none, it returns goName.
func (c *collector) attributeLike(goName string) (string, bool) {
	if c.object == nil {
		return goName, false
	}
	var like []string
	for _, attribute := range c.object.Names {
		if strings.EqualFold(strings.ReplaceAll(attribute, "_", ""), strings.ReplaceAll(goName, "_", "")) {
			like = append(like, attribute)
		}
	}
	if len(like) != 1 {
		return goName, false
	}
	return like[0], true
}

// lacksAttribute reports whether the object has no attribute for f, and records that.
func (c *collector) lacksAttribute(f structField) bool {
	if _, ok := c.object.Find(f.attribute); ok {
		return false
	}
	cause := paths.NoAttribute(f.attribute, c.object.Names)
	err := fmt.Errorf(`%w (convert.Names{%q: "attribute"} renames the field, and {%[2]q: ""} leaves it out)`, cause, f.name)
	c.errs.Add(paths.Attr(f.attribute), paths.Fail(err))
	return true
}

func (c *collector) fail(attribute, format string, args ...any) {
	c.errs.Add(paths.Attr(attribute), paths.Failf("%w: %s", paths.ErrType, fmt.Sprintf(format, args...)))
}
