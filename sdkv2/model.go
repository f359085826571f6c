package sdkv2

import (
	"reflect"
	"slices"
	"strings"
	"sync"

	hcty "github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/hashicorp/terraform-plugin-sdk/v2/terraform"

	"github.com/tfvalue/tfvalue/internal/shape"
	"github.com/tfvalue/tfvalue/internal/tree"
)

// A model is the schema behind a d.
type model struct {
	schema map[string]*schema.Schema // nil if it cannot be found
	shape  func() *shape.Shape       // of the whole value; Invalid if it cannot be found
	guide  func() *guide
}

func describe(d Data) *model { return ensureRecord(d).describe(d) }

func (rec *record) describe(d Data) *model {
	if rec.call != nil {
		return &rec.call.resource.model
	}
	if m := rec.model.Load(); m != nil {
		return m
	}
	// The model outlives this call, and must not keep d alive.
	declared, ty := declaredSchema(d), rawType(d, rec)
	if ty == hcty.NilType && declared == nil {
		ty = d.GetRawConfig().Type()
	}
	m := &model{
		schema: declared,
		shape:  sync.OnceValue(func() *shape.Shape { return shapeOf(ty, declared) }),
		guide:  sync.OnceValue(func() *guide { return writeOnlyGuide(declared) }),
	}
	rec.model.Store(m)
	return m
}

// rawType prefers a value that is there: the type of a null lacks the timeouts.
func rawType(d Data, rec *record) hcty.Type {
	for _, src := range []source{planSource, stateSource, configSource} {
		if rawView(d, rec, src).Err() == nil {
			return src.raw(d).Type()
		}
	}
	return hcty.NilType
}

func shapeOf(ty hcty.Type, declared map[string]*schema.Schema) *shape.Shape {
	if ty == hcty.NilType && declared != nil {
		ty, _ = impliedType(&schema.Resource{Schema: declared})
	}
	return fork.Types.Shape(ty)
}

// declaredSchema reads the one private field that we depend on, and only reads it.
// The SDK has no accessor, yet a ResourceDiff from Crossplane has no raw value to
// take a type from, and no raw value shows defaults or write-only attributes. If
// the field goes away the result is nil, and a test fails.
func declaredSchema(d Data) map[string]*schema.Schema {
	v := reflect.Indirect(reflect.ValueOf(d))
	if v.Kind() != reflect.Struct {
		return nil
	}
	f, ok := v.Type().FieldByName("schema")
	if ok && f.Type == reflect.TypeFor[map[string]*schema.Schema]() {
		if field, err := v.FieldByIndexErr(f.Index); err == nil && field.CanAddr() {
			return *(*map[string]*schema.Schema)(field.Addr().UnsafePointer())
		}
	}
	// A caller's own Data most likely wraps the SDK's.
	for i := range v.NumField() {
		if inner := v.Field(i); inner.CanInterface() && v.Type().Field(i).Anonymous {
			if wrapped, ok := inner.Interface().(Data); ok && !isNil(wrapped) {
				return declaredSchema(wrapped)
			}
		}
	}
	return nil
}

// bodyOf returns the schema of the blocks in s, or nil if it holds none.
func bodyOf(s *schema.Schema) map[string]*schema.Schema {
	if s == nil || s.Type == schema.TypeMap {
		return nil
	}
	if r, ok := s.Elem.(*schema.Resource); ok && r != nil {
		return r.SchemaMap()
	}
	return nil
}

// fieldAt returns the field with d.Get's key, or nil.
func fieldAt(body map[string]*schema.Schema, key string) *schema.Schema {
	name, rest, nested := strings.Cut(key, ".")
	if !nested {
		return body[name]
	}
	_, rest, _ = strings.Cut(rest, ".") // the index
	return fieldAt(bodyOf(body[name]), rest)
}

// isWrittenAsBlocks reports whether s is one whose value is never null.
func isWrittenAsBlocks(s *schema.Schema) bool {
	return s != nil && holdsBlocks(s) && s.ConfigMode != schema.SchemaConfigModeAttr && (s.Optional || s.Required)
}

// anyField reports whether test holds for a field of body, at any depth.
func anyField(body map[string]*schema.Schema, test func(*schema.Schema) bool) bool {
	for _, s := range body {
		if s != nil && (test(s) || anyField(bodyOf(s), test)) {
			return true
		}
	}
	return false
}

func hasCustomHash(s *schema.Schema) bool { return s.Set != nil }

func hasDefault(s *schema.Schema) bool { return s.Default != nil || s.DefaultFunc != nil }

// withDefaults fills in what the SDK will, in v: an attribute declared by s, or
// one of its blocks. With pending, what it will compute becomes unknown.
func withDefaults(v tree.Value, s *schema.Schema, pending bool) tree.Value {
	switch state := v.State(); {
	case s == nil:
		return v
	case state == tree.Null && pending && s.Computed:
		return tree.UnknownOf(v.Shape())
	case state == tree.Null && hasDefault(s) && v.Kind().IsPrimitive():
		return defaultOf(s, v.Shape())
	case state != tree.Known || v.Kind().IsPrimitive():
		return v
	}
	body := bodyOf(s)
	fill := func(_ int, block tree.Value) tree.Value {
		names := block.Shape().Attrs
		return tree.Rebuild(block, func(i int, attr tree.Value) tree.Value {
			return withDefaults(attr, body[names.Names[i]], pending)
		})
	}
	switch {
	case body != nil && v.Kind() == shape.Object:
		return fill(0, v)
	case body != nil && v.Shape().HoldsObjects():
		return tree.Rebuild(v, fill)
	}
	return v
}

// defaultOf has the SDK read an empty configuration, since a default from the
// environment is text whatever the attribute's type.
func defaultOf(s *schema.Schema, sh *shape.Shape) tree.Value {
	reader := schema.ConfigFieldReader{Config: new(terraform.ResourceConfig), Schema: map[string]*schema.Schema{"x": s}}
	result, err := reader.ReadField([]string{"x"})
	if err != nil {
		return tree.NullOf(sh) // the SDK reports it
	}
	return fromSDK(result.Value, sh)
}

func isUpdated(d Data, name string) bool {
	p, ok := d.(planner)
	return ok && slices.Contains(p.UpdatedKeys(), name)
}
