package subject

import (
	"maps"
	"strings"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/zclconf/go-cty/cty"

	"github.com/tfvalue/tfvalue/internal/testing/fixture"
	"github.com/tfvalue/tfvalue/sdkv2"
	"github.com/tfvalue/tfvalue/types"
)

// Short names for what tests write most.
type (
	Fields     = map[string]*schema.Schema
	Attributes = map[string]*types.Attribute
	Object     = map[string]any
)

// An Option changes what Optional declares.
type Option = func(*schema.Schema)

func Optional(ty schema.ValueType, options ...Option) *schema.Schema {
	s := &schema.Schema{Type: ty, Optional: true}
	for _, o := range options {
		o(s)
	}
	return s
}

func Computed(s *schema.Schema) { s.Computed = true }

func Output(s *schema.Schema) { s.Computed, s.Optional = true, false }

func Required(s *schema.Schema) { s.Required, s.Optional = true, false }

func ForceNew(s *schema.Schema) { s.ForceNew = true }

func WriteOnly(s *schema.Schema) { s.WriteOnly = true }

func Single(s *schema.Schema) { s.MaxItems = 1 }

func AsAttr(s *schema.Schema) { s.ConfigMode = schema.SchemaConfigModeAttr }

func Lowercased(s *schema.Schema) {
	s.StateFunc = func(v any) string { return strings.ToLower(v.(string)) }
}

func IgnoresCase(s *schema.Schema) {
	s.DiffSuppressFunc = func(_, old, new string, _ *schema.ResourceData) bool { return strings.EqualFold(old, new) }
}

func Defaults(v any) Option { return func(s *schema.Schema) { s.Default = v } }

func Of(ty schema.ValueType) Option {
	return func(s *schema.Schema) { s.Elem = &schema.Schema{Type: ty} }
}

func BlocksOf(body Fields) Option {
	return func(s *schema.Schema) { s.Elem = &schema.Resource{Schema: body} }
}

func StringMap(options ...Option) *schema.Schema {
	return Optional(schema.TypeMap, append(options, Of(schema.TypeString))...)
}

func Nullable(paths ...string) sdkv2.Extension { return sdkv2.Extension{Nullable: paths} }

func NativeAttribute(name string, ty cty.Type) *types.Block {
	return &types.Block{Attributes: Attributes{name: {Type: ty, Optional: true}}}
}

// ImpliedType is the type of a resource on the wire.
func ImpliedType(r *schema.Resource, e sdkv2.Extension) cty.Type {
	attributeTypes := maps.Clone(fixture.Must(sdkv2.Schema(r)).ImpliedType().AttributeTypes())
	if e.Native != nil {
		maps.Copy(attributeTypes, fixture.Must(types.Compile(e.Native)).ImpliedType().AttributeTypes())
	}
	return cty.Object(attributeTypes)
}
