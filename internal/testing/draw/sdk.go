package draw

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
)

// Resource returns a new resource with the fields that are not Native. It has an
// importer and a CustomizeDiff, and the test adds the other callbacks.
func (s Schema) Resource() *schema.Resource {
	return &schema.Resource{
		Schema:   s.sdkFields(false),
		Importer: &schema.ResourceImporter{StateContext: schema.ImportStatePassthroughContext},
		CustomizeDiff: func(_ context.Context, d *schema.ResourceDiff, _ any) error {
			return s.Customize(d, (*schema.ResourceDiff).SetNew)
		},
	}
}

// Customize does what the SetNew flags say, and writes values with setNew.
func (s Schema) Customize(d *schema.ResourceDiff, setNew func(*schema.ResourceDiff, string, any) error) error {
	config := d.GetRawConfig()
	var errs []error
	for _, f := range s {
		if !f.Has(SetNew|SetNewZero|SetNewComputed) || config.IsNull() || !config.GetAttr(f.Name).IsNull() {
			continue
		}
		if !f.Has(SetNewComputed) {
			errs = append(errs, setNew(d, f.Name, f.Preset()))
		} else if d.HasChange(Other) {
			errs = append(errs, d.SetNewComputed(f.Name))
		}
	}
	return errors.Join(errs...)
}

// Preset returns the default of f, or what CustomizeDiff plans for it, as the SDK
// takes it. It is nil if f has neither.
func (f Field) Preset() any {
	switch {
	case f.Has(Default | SetNew):
		return f.nonZero()
	case f.Has(ZeroDefault | SetNewZero):
		return [...]any{Bool: false, Int: 0, Float: 0.0, String: "", List: []any{}, Set: []any{}, Map: map[string]any{}}[f.Kind]
	}
	return nil
}

func (f Field) nonZero() any {
	switch f.Kind {
	case List, Set:
		return []any{f.Elem.nonZero()}
	case Map:
		return map[string]any{"k": f.Elem.nonZero()}
	}
	return [...]any{Bool: true, Int: 1, Float: 0.5, String: "x"}[f.Kind]
}

func (s Schema) sdkFields(inAttribute bool) map[string]*schema.Schema {
	fields := make(map[string]*schema.Schema)
	for _, f := range s {
		if !f.Has(Native) {
			fields[f.Name] = f.sdkField(inAttribute)
		}
	}
	return fields
}

func (f Field) sdkField(inAttribute bool) *schema.Schema {
	s := f.sdkType()
	s.Required, s.Optional, s.Computed = f.Has(Required), !f.Has(Required|Output), f.Has(Computed|Output)
	s.ForceNew, s.WriteOnly = f.Has(ForceNew), f.Has(WriteOnly)
	if f.Has(Default | ZeroDefault) {
		s.Default = f.Preset()
	}
	if f.Has(MaxOne) {
		s.MaxItems = 1
	}
	if f.Has(StateFunc) {
		s.StateFunc = func(v any) string { return strings.ToLower(v.(string)) }
	}
	if f.Has(DiffSuppress) {
		s.DiffSuppressFunc = func(_, old, new string, _ *schema.ResourceData) bool { return strings.EqualFold(old, new) }
	}
	if f.Has(CustomHash) {
		s.Set = f.hash
	}
	if f.Body != nil {
		s.Elem = &schema.Resource{Schema: f.Body.sdkFields(inAttribute || !f.isBlock())}
		if inAttribute || f.Has(AsAttr) {
			s.ConfigMode = schema.SchemaConfigModeAttr
		}
	}
	return s
}

func (f Field) sdkType() *schema.Schema {
	s := &schema.Schema{Type: [...]schema.ValueType{
		Bool: schema.TypeBool, Int: schema.TypeInt, Float: schema.TypeFloat, String: schema.TypeString,
		List: schema.TypeList, Set: schema.TypeSet, Map: schema.TypeMap,
	}[f.Kind]}
	if f.Elem != nil {
		s.Elem = f.Elem.sdkType()
	}
	return s
}

// hash is as coarse as those of real providers, which pick a field or fold case.
func (f Field) hash(elem any) int {
	if f.Body != nil {
		block, _ := elem.(map[string]any)
		elem = block[f.Body[0].Name]
		if !f.Body[0].Kind.IsScalar() {
			return schema.HashResource(&schema.Resource{Schema: f.Body.sdkFields(false)})(block)
		}
	}
	return schema.HashString(strings.ToLower(fmt.Sprint(elem)))
}

// Merges reports whether the custom hash of f takes two elements, as d.Set has them, for one.
func (f Field) Merges(elems []any) bool {
	isByOneField := f.Body == nil || f.Body[0].Kind.IsScalar()
	return isByOneField && schema.NewSet(f.hash, elems).Len() < len(elems)
}
