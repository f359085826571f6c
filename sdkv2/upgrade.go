package sdkv2

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"maps"
	"slices"
	"strconv"

	hjson "github.com/hashicorp/go-cty/cty/json"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/hashicorp/terraform-plugin-sdk/v2/terraform"
	"github.com/zclconf/go-cty/cty"

	"github.com/tfvalue/tfvalue/convert"
	"github.com/tfvalue/tfvalue/internal/paths"
	"github.com/tfvalue/tfvalue/internal/shape"
	"github.com/tfvalue/tfvalue/internal/tree"
)

func (s *server) UpgradeResourceState(ctx context.Context, req *tfprotov5.UpgradeResourceStateRequest) (*tfprotov5.UpgradeResourceStateResponse, error) {
	original, r := s.inner.ResourcesMap[req.TypeName], s.resources.extended[req.TypeName]
	if original == nil {
		return s.GRPCProviderServer.UpgradeResourceState(ctx, req)
	}
	// A provider for this one request has the caller's meta, and can watch the
	// upgraders: the SDK drops the Native attributes once they have run.
	sdk, u := *original, upgrade{resource: r}
	if r != nil {
		u.watch(&sdk)
	}
	p := &schema.Provider{ResourcesMap: map[string]*schema.Resource{req.TypeName: &sdk}}
	p.SetMeta(s.provider.Meta())
	resp, err := schema.NewGRPCProviderServer(p).UpgradeResourceState(ctx, req)
	if err != nil || r == nil || len(r.natives) == 0 || resp.UpgradedState == nil {
		return resp, err
	}
	t := translator{resource: r}
	var natives map[string]tree.Value
	if natives, t.err = u.natives(req.RawState); t.err == nil {
		resp.UpgradedState = t.fromSDK(resp.UpgradedState, unrepaired, func(n *native) tree.Value { return natives[n.Name] })
	}
	if t.err != nil {
		resp.UpgradedState, resp.Diagnostics = nil, append(resp.Diagnostics, protocolErrors("Stored state does not fit the schema", t.err)...)
	}
	return resp, nil
}

type upgrade struct {
	resource *resource
	upgraded map[string]any // what the last upgrader returned
}

// watch also has the SDK read numbers exactly, where by default it rounds those
// above 2^53. Upgraders still get the float64 that they were written for.
func (u *upgrade) watch(r *schema.Resource) {
	wantFloats := !r.UseJSONNumber
	r.UseJSONNumber, r.StateUpgraders = true, slices.Clone(r.StateUpgraders)
	for i, upgrader := range r.StateUpgraders {
		r.StateUpgraders[i].Upgrade = func(ctx context.Context, state map[string]any, meta any) (map[string]any, error) {
			if wantFloats {
				for name, v := range state {
					state[name] = withFloats(v, u.resource.natives[name] != nil)
				}
			}
			state, err := upgrader.Upgrade(ctx, state, meta)
			u.upgraded = maps.Clone(state)
			return state, err
		}
	}
}

// withFloats turns json.Number into float64; if exact, only where nothing is lost.
func withFloats(doc any, exact bool) any {
	switch doc := doc.(type) {
	case json.Number:
		if f, err := doc.Float64(); err == nil && (!exact || strconv.FormatFloat(f, 'f', -1, 64) == doc.String()) {
			return f
		}
	case []any:
		for i, elem := range doc {
			doc[i] = withFloats(elem, exact)
		}
	case map[string]any:
		for key, elem := range doc {
			doc[key] = withFloats(elem, exact)
		}
	}
	return doc
}

func (u *upgrade) natives(raw *tfprotov5.RawState) (map[string]tree.Value, error) {
	data, err := raw.JSON, error(nil)
	if u.upgraded != nil {
		data, err = json.Marshal(u.upgraded)
	} else if len(raw.Flatmap) > 0 {
		data, err = u.flatmapJSON(raw.Flatmap)
	}
	var stored map[string]any
	if err == nil {
		decoder := json.NewDecoder(bytes.NewReader(data))
		decoder.UseNumber()
		err = decoder.Decode(&stored)
	}
	if err != nil {
		return nil, err
	}
	var errs paths.Errors
	values := make(map[string]tree.Value)
	for _, name := range u.resource.nativeNames {
		n := u.resource.natives[name]
		v, err := convert.From(fitJSON(stored[name], n.shape), n.Type)
		if err == nil {
			values[name], err = n.complete(tree.Value(v))
		}
		errs.Add(paths.Attr(name), paths.FailEach(err))
	}
	return values, errs.Err()
}

// flatmapJSON reads, from state of Terraform 0.11, attributes that have since moved
// into Native.
func (u *upgrade) flatmapJSON(flat map[string]string) ([]byte, error) {
	static := make(map[string]cty.Type)
	for name, n := range u.resource.natives {
		if !n.shape.HasDynamic && (n.shape.Kind != shape.Map || n.shape.Elem.Kind.IsPrimitive()) && n.shape.Kind != shape.Object {
			static[name] = n.Type
		}
	}
	typeJSON, err := cty.Object(static).MarshalJSON()
	if err != nil {
		return nil, err
	}
	ty, err := hjson.UnmarshalType(typeJSON)
	if err != nil {
		return nil, err
	}
	v, err := (&terraform.InstanceState{Attributes: flat}).AttrsAsObjectValue(ty)
	if err != nil {
		return nil, errors.New("the flat state does not fit the Native attributes") // the cause may quote a value
	}
	return hjson.Marshal(v, ty)
}

// fitJSON readies stored JSON for convert.From. It drops attributes that have left
// the schema, as the SDK does, and unwraps dynamic values.
func fitJSON(doc any, s *shape.Shape) any {
	switch doc := doc.(type) {
	case []any:
		for i, elem := range doc {
			if s.Kind.IsSequence() && (s.Elem != nil || i < len(s.Fields)) {
				doc[i] = fitJSON(elem, s.Child(i))
			}
		}
	case map[string]any:
		if s.Kind == shape.Dynamic {
			return unwrapDynamic(doc)
		}
		for key, elem := range doc {
			if s.Kind == shape.Map {
				doc[key] = fitJSON(elem, s.Elem)
			} else if s.Kind != shape.Object {
				break
			} else if i, ok := s.Find(key); ok {
				doc[key] = fitJSON(elem, s.Fields[i])
			} else {
				delete(doc, key)
			}
		}
	}
	return doc
}

// unwrapDynamic reads {"type": …, "value": …}. Anything else, which an upgrader may
// have put there, stands for itself.
func unwrapDynamic(doc map[string]any) any {
	inner, hasValue := doc["value"]
	typeJSON, err := json.Marshal(doc["type"])
	if len(doc) != 2 || !hasValue || err != nil {
		return doc
	}
	s, err := shape.ParseJSON(string(typeJSON))
	if err != nil {
		return doc
	}
	if v, err := convert.From(fitJSON(inner, s), s.Type()); err == nil {
		return v
	}
	return inner // an upgrader has changed the value, and not its type
}
