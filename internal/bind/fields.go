package bind

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/tfvalue/tfvalue/internal/paths"
	"github.com/tfvalue/tfvalue/internal/tree"
)

// The keys of struct tags.
const (
	ctyTag          = "cty"
	jsonTag         = "json"
	mapstructureTag = "mapstructure" // what d.Set reads
)

// forceSendFields is where Google's and Databricks' clients list the zeros to send.
const forceSendFields = "ForceSendFields"

// A structField is a field that may stand for an attribute, perhaps in an embedded struct.
type structField struct {
	attribute string // in NFC; until the field is matched, the name that it asks for
	goName    string
	tagName   string
	options   []string // of its json tag
	naming    naming
	index     []int
	goType    reflect.Type
}

// A naming says how a field finds its attribute.
type naming uint8

const (
	bySpelling naming = iota // of its tag, or else of its Go name
	byNames                  // exactly
	byCtyTag                 // exactly, and it must find one
	leftOut                  // by Names
	passedOver               // untagged and embedded, beside cty tags
)

// name is the one by which errors and Names know the field.
func (f structField) name() string { return cmp.Or(f.tagName, f.goName) }

func (f structField) has(option string) bool { return slices.Contains(f.options, option) }

// isQuoted reports whether encoding/json writes the field's bool or number as a string.
func (f structField) isQuoted() bool {
	kind := pointee(f.goType).Kind()
	return f.has("string") && reflect.Bool <= kind && kind <= reflect.Float64
}

// isID reports whether the field is an integer for the id, which is a string.
func (f structField) isID() bool {
	kind := pointee(f.goType).Kind()
	return f.attribute == "id" && reflect.Int <= kind && kind <= reflect.Uint64
}

func pointee(t reflect.Type) reflect.Type {
	if t.Kind() == reflect.Pointer || isOptional(t) {
		return wrapped(t)
	}
	return t
}

// hasTag reports whether a field of t, or of a struct that it embeds, has a tag with
// this key. A cty:"-" does not count, so that it can hide a field from json tags.
func hasTag(t reflect.Type, key string, enclosing []reflect.Type) bool {
	enclosing = append(enclosing, t)
	for f := range t.Fields() {
		if f.Tag.Get(ctyTag) == "-" {
			continue
		}
		if f.Tag.Get(key) != "" {
			return true
		}
		inner := embeddedStruct(f, key)
		if inner != nil && !slices.Contains(enclosing, inner) && hasTag(inner, key, enclosing) {
			return true
		}
	}
	return false
}

// embeddedStruct returns the struct that f embeds, in Go or by its json tag, or nil.
func embeddedStruct(f reflect.StructField, key string) reflect.Type {
	t := f.Type
	if t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	isEmbedded := f.Anonymous || key == jsonTag && f.IsExported() && slices.Contains(jsonOptions(f), "embed")
	if !isEmbedded || t.Kind() != reflect.Struct {
		return nil
	}
	return t
}

func jsonOptions(f reflect.StructField) []string {
	return strings.Split(f.Tag.Get(jsonTag), ",")[1:]
}

func hasExportedField(t reflect.Type) bool {
	return slices.ContainsFunc(reflect.VisibleFields(t), reflect.StructField.IsExported)
}

// isOneValue reports whether the struct t is a value like time.Time, and not a group of fields.
func isOneValue(t reflect.Type) bool {
	return !hasExportedField(t) && (wrapperOp(t) != opMismatch || mode{}.isText(t))
}

// A collector gathers the fields of a struct and of those that it embeds.
type collector struct {
	rules *rules
	found []structField
	rest  []int // the index of a map or raw JSON with the tag ",embed", which takes the other attributes
	errs  paths.Errors
}

// collect reads the fields of t, which lies at index, by the tags with this key.
func (c *collector) collect(t reflect.Type, key string, index []int, enclosing []reflect.Type) {
	enclosing = append(enclosing, t)
	for f := range t.Fields() {
		tagName, hidden := nameInTag(f, key)
		field := structField{goName: f.Name, tagName: tagName, index: slices.Concat(index, f.Index), goType: f.Type}
		if key == jsonTag {
			field.options = jsonOptions(f)
		}
		// The Go name goes first, because it can tell apart two fields that have one tag.
		renamed, inNames := c.rules.entry(f.Name, tagName)
		inner := embeddedStruct(f, key)

		switch {
		case inNames && renamed == "":
			c.add(field, field.name(), leftOut)
		case !inNames && (hidden || tagName == "" && isForceSendFields(f)):
		case inner != nil && tagName == "" && !inNames && !isOneValue(inner):
			if !slices.Contains(enclosing, inner) {
				c.collect(inner, embeddedKey(inner, key), field.index, enclosing)
			}
		case !f.IsExported():
			// Reflection cannot reach it. That is news only to whoever gave it a name.
			hasCtyName := key == ctyTag && tagName != ""
			isNamedStruct := inner != nil && (tagName != "" || inNames)
			if hasCtyName || isNamedStruct {
				c.fail(cmp.Or(renamed, tagName), "field %s of %s is not exported", f.Name, t)
			}
		case inNames:
			c.add(field, renamed, byNames)
		case tagName == "" && field.has("embed") && (mode{}.isMap(f.Type) || f.Type == rawJSON):
			c.rest = field.index
		case key != ctyTag:
			c.add(field, field.name(), bySpelling)
		case tagName != "":
			c.add(field, tagName, byCtyTag)
		case len(index) > 0 && !hasTag(t, ctyTag, nil):
			// Beside cty tags, untagged fields are left alone. But whoever embeds a whole
			// struct of them expects those that are named like attributes to be used.
			c.add(field, f.Name, passedOver)
		}
	}
}

func isForceSendFields(f reflect.StructField) bool {
	return f.Name == forceSendFields && f.Type == reflect.TypeFor[[]string]()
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

func (c *collector) add(f structField, attribute string, how naming) {
	f.attribute, f.naming = tree.Normalize(attribute), how
	c.found = append(c.found, f)
}

func (c *collector) fail(attribute, format string, args ...any) {
	c.errs.Add(paths.Attr(attribute), paths.Failf("%w: %s", paths.ErrType, fmt.Sprintf(format, args...)))
}

// forceSendIndex returns where the struct that declares a field has ForceSendFields, or nil.
func forceSendIndex(t reflect.Type, field []int) []int {
	owner := field[:len(field)-1]
	for _, i := range owner {
		t = pointee(t.Field(i).Type)
	}
	f, ok := t.FieldByName(forceSendFields)
	if !ok || len(f.Index) > 1 || !isForceSendFields(f) {
		return nil
	}
	return slices.Concat(owner, f.Index)
}
