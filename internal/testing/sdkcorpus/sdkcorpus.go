// Package sdkcorpus restates the corpus's schemas as SDK resources, each with a state.
package sdkcorpus

import (
	"fmt"
	"slices"
	"time"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/zclconf/go-cty/cty"
	ctyjson "github.com/zclconf/go-cty/cty/json"

	"github.com/tfvalue/tfvalue/internal/testing/fixture"
	"github.com/tfvalue/tfvalue/types"
)

// An Entry is a resource type that the SDK can declare.
type Entry struct {
	fixture.Entry
	Attributes int // at any depth
}

// Entries is empty if the corpus is absent.
func Entries() (entries []Entry) {
	for _, e := range fixture.Corpus() {
		entry := Entry{Entry: e, Attributes: countAttributes(e.Schema)}
		if r := entry.Resource(); r != nil && hasType(r, e.Schema.ImpliedType()) {
			entries = append(entries, entry)
		}
	}
	return entries
}

func countAttributes(s *types.Schema) (n int) {
	for m := range s.Members() {
		if m.IsBlock {
			n += countAttributes(m.Body)
		} else {
			n++
		}
	}
	return n
}

func hasType(r *schema.Resource, ty cty.Type) bool {
	return slices.Equal(fixture.Must(r.CoreConfigSchema().ImpliedType().MarshalJSON()), fixture.Must(ty.MarshalJSON()))
}

// Resource returns a new resource, with no callbacks. It is nil if the SDK cannot declare it.
func (e Entry) Resource() *schema.Resource {
	r := new(schema.Resource)
	if timeouts, err := e.Schema.Lookup(schema.TimeoutsConfigKey); err == nil && timeouts.Nesting == types.NestingSingle {
		limit := func(name string) *time.Duration {
			if !timeouts.Type.HasAttribute(name) {
				return nil
			}
			return new(time.Minute)
		}
		r.Timeouts = &schema.ResourceTimeout{Create: limit("create"), Read: limit("read"), Update: limit("update"), Delete: limit("delete"), Default: limit("default")}
	}
	if r.Schema = fieldsOf(e.Schema); r.Schema == nil {
		return nil
	}
	delete(r.Schema, "id")
	return r
}

func fieldsOf(body *types.Schema) map[string]*schema.Schema {
	fields := make(map[string]*schema.Schema)
	for m := range body.Members() {
		switch {
		case m.IsNestedType || m.Type.HasDynamicTypes():
			return nil
		case !m.IsBlock:
			s := fieldOf(m.Type)
			s.Required, s.Optional, s.Computed, s.Sensitive, s.WriteOnly = m.Required, m.Optional, m.Computed, m.Sensitive, m.WriteOnly
			fields[m.Name] = s
		case m.Nesting == types.NestingList || m.Nesting == types.NestingSet:
			s := &schema.Schema{Type: schema.TypeList, Optional: true, MaxItems: m.MaxItems, Elem: &schema.Resource{Schema: fieldsOf(m.Body)}}
			if m.Nesting == types.NestingSet {
				s.Type = schema.TypeSet
			}
			fields[m.Name] = s
		}
	}
	return fields
}

func fieldOf(ty cty.Type) *schema.Schema {
	s := &schema.Schema{Type: schema.TypeString, Optional: true}
	switch {
	case ty == cty.Bool:
		s.Type = schema.TypeBool
	case ty == cty.Number:
		s.Type = schema.TypeFloat
	case ty.IsListType():
		s.Type = schema.TypeList
	case ty.IsSetType():
		s.Type = schema.TypeSet
	case ty.IsMapType():
		s.Type = schema.TypeMap
	}
	switch {
	case !ty.IsCollectionType():
	case ty.ElementType().IsObjectType():
		fields := make(map[string]*schema.Schema)
		for name, attr := range ty.ElementType().AttributeTypes() {
			fields[name] = fieldOf(attr)
		}
		s.Elem, s.ConfigMode = &schema.Resource{Schema: fields}, schema.SchemaConfigModeAttr
	default:
		elem := fieldOf(ty.ElementType())
		elem.Optional = false
		s.Elem = elem
	}
	return s
}

// State returns the JSON of the largest real value. Where the corpus has none it makes one up,
// with every other attribute, and two kinds of block at each of the first four levels.
func (e Entry) State() []byte {
	state := madeUp(e.Schema, 4)
	if len(e.Values) > 0 {
		largest := slices.MaxFunc(e.Values, func(a, b []byte) int { return len(a) - len(b) })
		state = fixture.FromPlanJSON(fixture.ParseJSON(largest), nil, e.Schema.ImpliedType())
	}
	attrs := state.AsValueMap()
	attrs["id"] = cty.StringVal("id-1")
	return fixture.Must(ctyjson.Marshal(cty.ObjectVal(attrs), e.Schema.ImpliedType()))
}

func madeUp(body *types.Schema, depth int) cty.Value {
	attrs, blocks := make(map[string]cty.Value), 0
	for m := range body.Members() {
		isSet := m.Required || m.Computed || len(attrs)%2 == 0
		switch v := m.EmptyValue(); {
		case m.IsBlock && m.Type.IsCollectionType() && depth > 0 && blocks < 2:
			attrs[m.Name] = fixture.Container(m.Type, nil, []cty.Value{madeUp(m.Body, depth-1)})
			blocks++
		case m.IsBlock || m.WriteOnly || !isSet:
			attrs[m.Name] = v
		case m.Type == cty.String:
			attrs[m.Name] = cty.StringVal(fmt.Sprint("value-", len(attrs)))
		case m.Type == cty.Number:
			attrs[m.Name] = cty.NumberIntVal(int64(len(attrs) + 1))
		case m.Type == cty.Bool:
			attrs[m.Name] = cty.True
		default:
			attrs[m.Name] = fixture.Container(m.Type, nil, nil)
		}
	}
	return cty.ObjectVal(attrs)
}
