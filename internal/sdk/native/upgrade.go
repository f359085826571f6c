package native

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"maps"
	"slices"
	"strconv"

	sdkjson "github.com/hashicorp/go-cty/cty/json"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/hashicorp/terraform-plugin-sdk/v2/terraform"
	"github.com/zclconf/go-cty/cty"

	"github.com/tfvalue/tfvalue/convert"
	"github.com/tfvalue/tfvalue/internal/bind"
	"github.com/tfvalue/tfvalue/internal/paths"
	"github.com/tfvalue/tfvalue/internal/shape"
	"github.com/tfvalue/tfvalue/internal/tree"
)

// An Upgrade reads the Native attributes of one stored state. The SDK drops them, so they
// come from what its last upgrader returned, or else from the stored state itself.
type Upgrade struct {
	Attributes Attributes

	upgraded map[string]any // what the last upgrader returned
}

// Watch changes r, a copy made for this one request, so that u sees what its upgraders
// return. It also has the SDK read numbers exactly, where by default it rounds
// those above 2^53. Upgraders still get the float64 that they were written for.
func (u *Upgrade) Watch(r *schema.Resource) {
	wantFloats := !r.UseJSONNumber
	r.UseJSONNumber, r.StateUpgraders = true, slices.Clone(r.StateUpgraders)
	for i, upgrader := range r.StateUpgraders {
		r.StateUpgraders[i].Upgrade = func(ctx context.Context, state map[string]any, meta any) (map[string]any, error) {
			if wantFloats {
				for name, v := range state {
					state[name] = withFloats(v, u.Attributes.Named(name) != nil)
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

// Values returns the attributes by name, once the SDK has upgraded raw.
func (u *Upgrade) Values(raw *tfprotov5.RawState) (map[string]tree.Value, error) {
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
	for _, a := range u.Attributes.All {
		v, below := bind.From(fitJSON(stored[a.Name], a.Shape), a.Shape, bind.Options{})
		if below == nil {
			values[a.Name], below = a.Storable(v, tree.Value{})
		}
		errs.Add(paths.Attr(a.Name), below)
	}
	return values, errs.Err()
}

// flatmapJSON reads, from state of Terraform 0.11, attributes that have since moved
// into Native.
func (u *Upgrade) flatmapJSON(flat map[string]string) ([]byte, error) {
	static := make(map[string]cty.Type)
	for _, a := range u.Attributes.All {
		if canBeTheSDKs(a.Shape) {
			static[a.Name] = a.Type
		}
	}
	typeJSON, err := cty.Object(static).MarshalJSON()
	if err != nil {
		return nil, err
	}
	ty, err := sdkjson.UnmarshalType(typeJSON)
	if err != nil {
		return nil, err
	}
	v, err := (&terraform.InstanceState{Attributes: flat}).AttrsAsObjectValue(ty)
	if err != nil {
		return nil, errors.New("the flat state does not fit the Native attributes") // the cause may quote a value
	}
	return sdkjson.Marshal(v, ty)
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
		fitJSONEntries(doc, s)
	}
	return doc
}

func fitJSONEntries(doc map[string]any, s *shape.Shape) {
	for key, elem := range doc {
		switch s.Kind {
		case shape.Map:
			doc[key] = fitJSON(elem, s.Elem)
		case shape.Object:
			if i, ok := s.Find(key); ok {
				doc[key] = fitJSON(elem, s.Fields[i])
			} else {
				delete(doc, key)
			}
		}
	}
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
