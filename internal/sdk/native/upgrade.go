package native

import (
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

	"github.com/tfvalue/tfvalue/internal/members"
	"github.com/tfvalue/tfvalue/internal/paths"
	"github.com/tfvalue/tfvalue/internal/shape"
	"github.com/tfvalue/tfvalue/internal/statejson"
	"github.com/tfvalue/tfvalue/internal/tree"
	"github.com/tfvalue/tfvalue/types"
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
	if err != nil {
		return nil, err
	}
	shapes := make(map[string]*shape.Shape)
	for _, a := range u.Attributes.All {
		shapes[a.Name] = a.Shape
	}
	stored, err := statejson.Convert(data, shape.ObjectOf(shapes))
	if err != nil {
		return nil, err
	}
	var errs paths.Errors
	values := make(map[string]tree.Value)
	for _, a := range u.Attributes.All {
		v, below := a.Storable(refitted(a.Member, stored.Attr(a.Name)))
		values[a.Name] = v
		errs.Add(paths.Attr(a.Name), below)
	}
	return values, errs.Err()
}

// flatmapJSON reads, from state of Terraform 0.11, attributes that have since moved
// into Native.
func (u *Upgrade) flatmapJSON(flat map[string]string) ([]byte, error) {
	static := make(map[string]cty.Type)
	for _, a := range u.Attributes.All {
		if sdkCanDeclare(a.Shape) {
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

// refitted brings up to date the blocks that have a dynamic attribute. They are stored with a
// type of their own, which may have members that the schema has since dropped or changed.
// What cannot be made to fit is left for Storable to report.
func refitted(m types.Member, v tree.Value) tree.Value {
	declared := shape.Of(m.Type)
	switch {
	case v.State() != tree.Known:
		return v
	case !m.IsBlock || !declared.HasDynamic:
		return statejson.Refit(v, declared)
	case members.IsOne(m):
		return refittedBlock(m.Body, v)
	case !v.Kind().IsContainer():
		return v
	}
	var labels []string
	blocks := v.Children()
	for i, block := range blocks {
		blocks[i] = refittedBlock(m.Body, block)
		if v.Kind().IsMapping() {
			labels = append(labels, v.Key(i))
		}
	}
	return composeBlocks(declared, v.Kind().IsMapping(), labels, blocks)
}

func refittedBlock(body *types.Schema, block tree.Value) tree.Value {
	if block.State() != tree.Known || !block.Kind().IsMapping() {
		return block
	}
	var names []string
	var attrs []tree.Value
	for m := range body.Members() {
		if attr := block.Attr(m.Name); attr.State() == tree.Known {
			names, attrs = append(names, m.Name), append(attrs, refitted(m, attr))
		}
	}
	return composeBlocks(shape.Leaf(shape.Dynamic), true, names, attrs)
}
