package sdkv2

import (
	"errors"
	"sync"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfvalue/tfvalue/internal/paths"
	"github.com/tfvalue/tfvalue/internal/shape"
	"github.com/tfvalue/tfvalue/internal/tree"
	"github.com/tfvalue/tfvalue/msgpack"
	"github.com/tfvalue/tfvalue/types"
	"github.com/tfvalue/tfvalue/value"
)

// A resource is a resource type or data source as the server knows it.
type resource struct {
	model    // with the Native attributes in its shape
	sdk      *schema.Resource
	isData   bool
	extended bool

	codec    *msgpack.Codec // between Terraform and us
	sdkCodec *msgpack.Codec // between us and the SDK
	sdkShape *shape.Shape

	nullables   []*guide
	native      *types.Schema
	natives     map[string]*native
	nativeNames []string // sorted
}

func compileResource(sdk *schema.Resource, e Extension, isData bool) (*resource, error) {
	ty, err := impliedType(sdk)
	if err != nil {
		return nil, err
	}
	r := &resource{sdk: sdk, isData: isData, extended: !e.isEmpty(), sdkShape: fork.Types.Shape(ty)}
	r.schema = sdk.SchemaMap()
	r.guide = sync.OnceValue(func() *guide { return writeOnlyGuide(r.schema) })
	errs := r.addNatives(e)
	for _, path := range e.Nullable {
		if err := r.addNullable(r.guide(), path); err != nil {
			errs = append(errs, paths.At(err))
		}
	}
	if errs != nil {
		return nil, errs.Err()
	}
	whole := r.sdkShape
	if len(r.natives) > 0 {
		fields := make(map[string]*shape.Shape)
		for i, name := range whole.Names {
			fields[name] = whole.Fields[i]
		}
		for name, n := range r.natives {
			fields[name] = n.shape
		}
		whole = shape.ObjectOf(fields)
	}
	r.shape = func() *shape.Shape { return whole }
	if r.codec, err = msgpack.NewCodec(whole.Type()); err == nil {
		r.sdkCodec, err = msgpack.NewCodec(r.sdkShape.Type())
	}
	return r, err
}

func hasUpdate(r *schema.Resource) bool {
	//lint:ignore SA1019 providers still use it
	return r.Update != nil || r.UpdateContext != nil || r.UpdateWithoutTimeout != nil
}

var errNotMsgpack = errors.New("the value did not come as msgpack")

func decode(c *msgpack.Codec, wire *tfprotov5.DynamicValue) tree.Value {
	if wire == nil || len(wire.MsgPack) == 0 {
		return tree.Failed(errNotMsgpack)
	}
	v, err := c.Decode(wire.MsgPack)
	if err != nil {
		return tree.Failed(err)
	}
	return tree.Value(v)
}

// A translator moves values between Terraform's side of the server and the SDK's.
// It keeps the first error.
type translator struct {
	*resource
	err error
}

func (t *translator) check(v tree.Value) tree.Value {
	if t.err == nil {
		t.err = v.Err()
	}
	return v
}

func (t *translator) encode(c *msgpack.Codec, v tree.Value) *tfprotov5.DynamicValue {
	data, err := c.Encode(value.Value(v))
	if t.err == nil {
		t.err = err
	}
	return &tfprotov5.DynamicValue{MsgPack: data}
}

// toSDK returns what the SDK is to see of wire, whose value is v.
func (t *translator) toSDK(wire *tfprotov5.DynamicValue, v func() tree.Value) *tfprotov5.DynamicValue {
	if len(t.natives) == 0 || wire == nil {
		return wire
	}
	return t.encodeForSDK(v())
}

// stateToSDK is toSDK for a prior state.
func (t *translator) stateToSDK(wire *tfprotov5.DynamicValue, v func() tree.Value) *tfprotov5.DynamicValue {
	if state := t.guide().asSDKStored(t.check(v())); !tree.Identical(state, v()) {
		return t.encodeForSDK(state)
	}
	return t.toSDK(wire, v)
}

func (t *translator) encodeForSDK(v tree.Value) *tfprotov5.DynamicValue {
	return t.encode(t.sdkCodec, reshape(t.check(v), t.sdkShape, v.Attr))
}

// fromSDK returns the SDK's answer after repair, and with its Native attributes.
// An answer that needs neither is passed on as it is.
func (t *translator) fromSDK(wire *tfprotov5.DynamicValue, repair func(tree.Value) tree.Value, native func(*native) tree.Value) *tfprotov5.DynamicValue {
	if wire == nil {
		return nil
	}
	answer := t.check(decode(t.sdkCodec, wire))
	if answer.State() != tree.Known {
		return wire
	}
	repaired := repair(answer)
	if len(t.natives) == 0 && tree.Identical(repaired, answer) {
		return wire
	}
	return t.encode(t.codec, t.withNatives(repaired, native))
}

func (t *translator) diagnostics() []*tfprotov5.Diagnostic {
	return protocolErrors("Invalid value", t.err)
}

func unrepaired(v tree.Value) tree.Value { return v }

func (r *resource) withNatives(v tree.Value, native func(*native) tree.Value) tree.Value {
	return reshape(v, r.shape(), func(name string) tree.Value {
		if n := r.natives[name]; n != nil {
			return native(n)
		}
		return v.Attr(name)
	})
}

// reshape returns an object of shape s, in the same state as v.
func reshape(v tree.Value, s *shape.Shape, attr func(name string) tree.Value) tree.Value {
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
		attrs[i] = attr(name)
	}
	return tree.Compose(s, nil, attrs)
}
