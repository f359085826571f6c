package trace

import (
	"maps"
	"slices"

	"github.com/tfvalue/tfvalue/vet/internal/ir"
	"github.com/tfvalue/tfvalue/vet/internal/model"
)

// serve is sdkv2.NewServer: it ties each Extension to its resource.
func (m *machine) serve(providers, options value) {
	if m.origin.Test {
		return
	}
	for _, pm := range providerMaps {
		resources := fieldOf(providers, pm.field)
		extensions := fieldOf(options, pm.option)
		entries, moreResources := elements(resources)
		var names []string
		for _, e := range entries {
			name, _ := keyOf(e.key)
			names = append(names, name)
			extension, _ := index(extensions, value{e.key})
			for _, o := range e.value.objects() {
				r := m.register(o, pm.kind+name)
				r.served, r.extensions = true, join(r.extensions, extension)
			}
		}

		declared, moreExtensions := elements(extensions)
		m.result.Untied = m.result.Untied || moreExtensions != nil && moreResources != nil
		for _, e := range declared {
			resource, _ := index(resources, value{e.key})
			m.result.Untied = m.result.Untied || resource.hasUnknown()
			var known []string
			if resource.isZero() {
				known = append([]string{}, names...)
			}
			m.declare(e, resource, known, pm.kind == "")
		}
	}
	m.show(providers)
}

// declare adds an Extension to the result, once its resource has been traced.
func (m *machine) declare(e entry, resource value, known []string, isManaged bool) {
	for _, o := range e.value.objects() {
		extension := &Extension{Known: known, Unwritten: func(string) bool { return false }}
		extension.Name = located(e.key, o.mark)
		extension.Nullable, _ = texts(o.field("Nullable"), o.mark)
		extension.ForceNew, _ = texts(o.field("ForceNew"), o.mark)
		m.result.Extensions = append(m.result.Extensions, extension)

		if len(resource) != 1 || len(resource.objects()) != 1 {
			continue
		}
		m.finished = append(m.finished, func() {
			b := resource.objects()[0].registration.binding
			if b == nil {
				return
			}
			extension.Resource = b.Resource
			extension.Unwritten = func(name string) bool { return isManaged && !b.writesUnseen && !b.written[name] }
		})
	}
}

// extend completes r with what tfvalue sees beside the SDK's schema.
func extend(r *model.Resource, registration *registration) {
	r.View = &model.Attr{Kind: model.Object, Open: r.Schema.Open, Attrs: map[string]*model.Attr{
		"id":       {Kind: model.String, Computed: true},
		"timeouts": {Maybe: true},
	}}
	maps.Copy(r.View.Attrs, r.Schema.Attrs)
	if registration == nil || !registration.served {
		return
	}

	r.Served = true
	paths, complete := texts(fieldOf(registration.extensions, "Nullable"), ir.Mark{})
	r.Unsure = !complete
	for _, path := range paths {
		r.Nullable = append(r.Nullable, path.Value)
	}
	addNatives(r.View, fieldOf(registration.extensions, "Native"), 0)
}

// addNatives adds the names of a types.Block. The cty types of its attributes are not worked out.
func addNatives(block *model.Attr, declared value, depth int) {
	attributes, moreAttributes := elements(fieldOf(declared, "Attributes"))
	for _, e := range attributes {
		name, _ := keyOf(e.key)
		block.Attrs[name] = &model.Attr{Native: true}
	}
	blocks, moreBlocks := elements(fieldOf(declared, "BlockTypes"))
	for _, e := range blocks {
		name, _ := keyOf(e.key)
		block.Attrs[name] = nativeBlock(e.value, depth)
		block.Attrs[name].Native = true
	}
	block.Open = block.Open || moreAttributes != nil || moreBlocks != nil
}

// nestings has the kind of each types.NestingMode.
var nestings = map[thing]model.Kind{
	literal("1"): model.Object,
	literal("2"): model.Object,
	literal("3"): model.List,
	literal("4"): model.Set,
	literal("5"): model.Map,
}

func nativeBlock(declared value, depth int) *model.Attr {
	nesting := fieldOf(declared, "Nesting")
	kind := nestings[nesting[0]]
	if len(nesting) > 1 || kind == model.Unknown || depth >= deepestBlock {
		return new(model.Attr)
	}
	body := &model.Attr{Kind: model.Object, Attrs: make(map[string]*model.Attr)}
	addNatives(body, fieldOf(declared, ir.Embedded+"Block"), depth+1)
	if kind == model.Object {
		return body
	}
	return &model.Attr{Kind: kind, Elem: body}
}

func fieldOf(v value, name string) value {
	field, _ := index(v, value{text{string: name}})
	return field
}

// texts returns the strings of a list, and whether there can be no others.
func texts(list value, fallback ir.Mark) (all []Text, complete bool) {
	entries, rest := elements(list)
	for _, e := range entries {
		if t, ok := e.value.text(); ok && !t.guessed {
			all = append(all, located(t, fallback))
		}
	}
	complete = rest == nil && len(all) == len(entries)
	return slices.Clip(all), complete
}

func located(t thing, fallback ir.Mark) Text {
	s, _ := t.(text)
	if s.mark == nil {
		return Text{s.string, fallback}
	}
	return Text{s.string, *s.mark}
}
