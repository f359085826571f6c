package request

import (
	"errors"
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfvalue/tfvalue/internal/paths"
	"github.com/tfvalue/tfvalue/internal/sdk/native"
	"github.com/tfvalue/tfvalue/internal/sdk/nullable"
	"github.com/tfvalue/tfvalue/internal/sdk/sdkdata"
	"github.com/tfvalue/tfvalue/internal/shape"
	"github.com/tfvalue/tfvalue/internal/tree"
	"github.com/tfvalue/tfvalue/msgpack"
	"github.com/tfvalue/tfvalue/types"
	"github.com/tfvalue/tfvalue/value"
)

// An Extension is sdkv2.Extension.
type Extension struct {
	Nullable []string
	Native   *types.Block
	ForceNew []string
}

// IsEmpty reports whether e adds nothing.
func (e Extension) IsEmpty() bool {
	return len(e.Nullable) == 0 && e.Native == nil && len(e.ForceNew) == 0
}

// A Resource is a resource type or a data source, with its Extension.
type Resource struct {
	SDK      *schema.Resource
	Extended bool
	Root     *sdkdata.Field // what the SDK knows of it
	Shape    *shape.Shape   // what Terraform knows of it, with the Native attributes

	// Nullables are the top-level attributes that are Nullable or hold one.
	Nullables []*sdkdata.Field
	Natives   native.Attributes
	// Exact has the Fields of both, in which null differs from zero.
	Exact []*sdkdata.Field

	declarations    []Declaration // in the order of Shape.Names
	codec, sdkCodec *msgpack.Codec
}

// NewResource compiles a resource or a data source. The error names every mistake in e.
func NewResource(sdk *schema.Resource, e Extension, isData bool) (*Resource, error) {
	sdkShape, err := sdkdata.ShapeOf(sdk)
	if err != nil {
		return nil, err
	}
	r := &Resource{SDK: sdk, Extended: !e.IsEmpty(), Root: sdkdata.NewResource(sdk.SchemaMap(), sdkShape), Shape: sdkShape}
	if err := r.extend(e, lifecycleOf(sdk, isData)); err != nil {
		return nil, err
	}
	for _, name := range r.Shape.Names {
		r.declarations = append(r.declarations, declare(name, r.Root.Attr(name), r.Natives.Named(name)))
	}
	if r.codec, err = msgpack.NewCodec(r.Shape.Type()); err != nil {
		return nil, err
	}
	r.sdkCodec, err = msgpack.NewCodec(sdkShape.Type())
	return r, err
}

func lifecycleOf(sdk *schema.Resource, isData bool) nullable.Lifecycle {
	switch {
	case isData:
		return nullable.Read
	case sdkdata.HasUpdate(sdk):
		return nullable.Updated
	}
	return nullable.Replaced
}

var errNativeIsNullable = errors.New("cannot be Nullable: it is Native, and so has a real null already")

func (r *Resource) extend(e Extension, lifecycle nullable.Lifecycle) error {
	var errs paths.Errors
	r.Natives, errs = native.Declare(e.Native, e.ForceNew, r.Root.Shape, lifecycle)
	for _, path := range e.Nullable {
		if segments, _ := paths.Split(path); len(segments) > 0 && r.Natives.Named(segments[0].Text) != nil {
			errs.Add(paths.Attr(segments[0].Text), paths.Fail(errNativeIsNullable))
		} else if err := nullable.Declare(r.Root, path, lifecycle); err != nil {
			errs = append(errs, paths.At(err))
		}
	}
	if errs != nil {
		return errs.Err()
	}
	shapes := make(map[string]*shape.Shape)
	for _, f := range r.Root.Fields {
		shapes[f.Name] = f.Shape
		if f.Holds(sdkdata.Nullable) {
			r.Nullables = append(r.Nullables, f)
		}
	}
	r.Exact = slices.Clone(r.Nullables)
	for _, a := range r.Natives.All {
		shapes[a.Name], r.Exact = a.Shape, append(r.Exact, a.Field)
	}
	if r.HasNatives() {
		r.Shape = shape.ObjectOf(shapes)
	}
	return nil
}

// HasNatives reports whether Terraform's values differ in type from the SDK's.
func (r *Resource) HasNatives() bool { return len(r.Natives.All) > 0 }

// Decode reads a value from Terraform. If that fails the value is unavailable, and says why.
func (r *Resource) Decode(wire *tfprotov5.DynamicValue) tree.Value { return decode(r.codec, wire) }

// DecodeAnswer reads a value from the SDK.
func (r *Resource) DecodeAnswer(wire *tfprotov5.DynamicValue) tree.Value {
	return decode(r.sdkCodec, wire)
}

var errNotMsgpack = errors.New("the value did not come as msgpack")

func decode(codec *msgpack.Codec, wire *tfprotov5.DynamicValue) tree.Value {
	if wire == nil || len(wire.MsgPack) == 0 {
		return tree.Failed(errNotMsgpack)
	}
	v, err := codec.Decode(wire.MsgPack)
	if err != nil {
		return tree.Failed(err)
	}
	return tree.Value(v)
}

// Attributes are top-level values by name, which stand in for those of a whole value.
type Attributes map[string]tree.Value

// Encode writes v for Terraform, with some attributes replaced or added.
func (r *Resource) Encode(v tree.Value, with Attributes) (*tfprotov5.DynamicValue, error) {
	return encode(r.codec, r.Shape, v, with)
}

// EncodeForSDK writes v without its Native attributes, and with some others replaced.
func (r *Resource) EncodeForSDK(v tree.Value, with Attributes) (*tfprotov5.DynamicValue, error) {
	return encode(r.sdkCodec, r.Root.Shape, v, with)
}

func encode(codec *msgpack.Codec, s *shape.Shape, v tree.Value, with Attributes) (*tfprotov5.DynamicValue, error) {
	data, err := codec.Encode(value.Value(Reshape(s, v, with)))
	if err != nil {
		return nil, err
	}
	return &tfprotov5.DynamicValue{MsgPack: data}, nil
}

// Reshape returns an object of shape s that is null or unknown if v is, and otherwise
// has each attribute from with or else from v.
func Reshape(s *shape.Shape, v tree.Value, with Attributes) tree.Value {
	switch v.State() {
	case tree.Unavailable:
		return v
	case tree.Null:
		return tree.NullOf(s)
	case tree.Unknown:
		return tree.UnknownOf(s)
	}
	attrs := make([]tree.Value, len(s.Names))
	for i, name := range s.Names {
		attr, replaced := with[name]
		if !replaced {
			attr = v.Attr(name)
		}
		attrs[i] = attr
	}
	return tree.Compose(s, nil, attrs)
}
