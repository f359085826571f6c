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
	BlockTypes = map[string]*types.NestedBlock
	Object     = map[string]any
)

// An Option changes what Optional declares.
type Option = func(*schema.Schema)

// Optional declares an attribute that is Optional, unless an option says otherwise.
func Optional(ty schema.ValueType, options ...Option) *schema.Schema {
	s := &schema.Schema{Type: ty, Optional: true}
	for _, o := range options {
		o(s)
	}
	return s
}

func Computed(s *schema.Schema) { s.Computed = true }

// Output makes an attribute Computed and not Optional.
func Output(s *schema.Schema) { s.Computed, s.Optional = true, false }

func Required(s *schema.Schema) { s.Required, s.Optional = true, false }

func ForceNew(s *schema.Schema) { s.ForceNew = true }

func WriteOnly(s *schema.Schema) { s.WriteOnly = true }

// Single allows at most one block or element.
func Single(s *schema.Schema) { s.MaxItems = 1 }

// AsAttr has blocks written as an attribute: `rule = [{ ... }]`.
func AsAttr(s *schema.Schema) { s.ConfigMode = schema.SchemaConfigModeAttr }

// Lowercased adds a StateFunc.
func Lowercased(s *schema.Schema) {
	s.StateFunc = func(v any) string { return strings.ToLower(v.(string)) }
}

// IgnoresCase adds a DiffSuppressFunc.
func IgnoresCase(s *schema.Schema) {
	s.DiffSuppressFunc = func(_, old, new string, _ *schema.ResourceData) bool { return strings.EqualFold(old, new) }
}

func Defaults(v any) Option { return func(s *schema.Schema) { s.Default = v } }

// Of makes a collection one of primitives.
func Of(ty schema.ValueType) Option {
	return func(s *schema.Schema) { s.Elem = &schema.Schema{Type: ty} }
}

// BlocksOf makes a list or set one of blocks.
func BlocksOf(body Fields) Option {
	return func(s *schema.Schema) { s.Elem = &schema.Resource{Schema: body} }
}

func StringMap(options ...Option) *schema.Schema {
	return Optional(schema.TypeMap, append(options, Of(schema.TypeString))...)
}

func Nullable(paths ...string) sdkv2.Extension { return sdkv2.Extension{Nullable: paths} }

// NativeAttribute declares one Optional attribute, for Extension.Native.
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

// OfMaps makes a list one of maps of strings.
func OfMaps(s *schema.Schema) {
	s.Elem = &schema.Schema{Type: schema.TypeMap, Elem: &schema.Schema{Type: schema.TypeString}}
}

// NativeBlocks declares one type of block, for Extension.Native.
func NativeBlocks(name string, nesting types.NestingMode, body Attributes) *types.Block {
	return &types.Block{BlockTypes: BlockTypes{name: {Nesting: nesting, Block: types.Block{Attributes: body}}}}
}

// FlagAndNumber is BlocksOf with the bool flag, which takes the options, and the int n.
func FlagAndNumber(options ...Option) Option {
	return BlocksOf(Fields{"flag": Optional(schema.TypeBool, options...), "n": Optional(schema.TypeInt)})
}

// OneOfEachType has the bool b, the int i, the string s, and of strings the list l, the set u and the map m.
func OneOfEachType(options ...Option) Fields {
	with := func(elem Option) []Option { return append([]Option{elem}, options...) }
	return Fields{
		"b": Optional(schema.TypeBool, options...), "i": Optional(schema.TypeInt, options...), "s": Optional(schema.TypeString, options...),
		"l": Optional(schema.TypeList, with(Of(schema.TypeString))...), "u": Optional(schema.TypeSet, with(Of(schema.TypeString))...), "m": Optional(schema.TypeMap, with(Of(schema.TypeString))...),
	}
}

// MixedFields is OneOfEachType with the float f, and blocks tls that have a port.
func MixedFields() Fields {
	f := OneOfEachType()
	f["f"] = Optional(schema.TypeFloat)
	f["tls"] = Optional(schema.TypeList, BlocksOf(Fields{"port": Optional(schema.TypeInt)}))
	return f
}

// Anything declares the dynamic attribute any.
var Anything = &types.Block{Attributes: Attributes{"any": {Type: cty.DynamicPseudoType, Optional: true}}}

// Numbered declares the number n.
var Numbered = types.Block{Attributes: Attributes{"n": {Type: cty.Number, Optional: true}}}

// LabelledLinks declares blocks such as `link "a" { mbps = 1 }`, which may also set the bool metered.
var LabelledLinks = &types.Block{BlockTypes: BlockTypes{"link": {Nesting: types.NestingMap, Block: types.Block{Attributes: Attributes{
	"mbps": {Type: cty.Number, Required: true}, "metered": {Type: cty.Bool, Optional: true},
}}}}}
