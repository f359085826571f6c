package trace

import (
	"slices"
	"strconv"
	"strings"

	"github.com/tfvalue/tfvalue/vet/internal/ir"
	"github.com/tfvalue/tfvalue/vet/internal/model"
)

// Nothing is known of blocks that are nested more deeply. A schema whose
// SchemaFunc makes a new copy of itself ends here.
const deepestBlock = 16

// A schemaReader turns the objects of a schema into its model.
type schemaReader struct {
	*machine
	blocks map[*object]*model.Attr // so that a cycle of pointers becomes a cycle of blocks
	open   []*object
	names  []string // the path to the attribute that is being read

	suppressors []value
	hashes      []hash
}

// A hash is the Set function of a schema, and the place of that set.
type hash struct {
	function value
	place    model.Place
}

// schemaMaps returns the maps that SchemaMap may return for the resources.
func (m *machine) schemaMaps(resources value) value {
	var out value
	for _, t := range resources {
		o, ok := t.(*object)
		if !ok {
			out = join(out, value{strayToken})
			continue
		}
		build := o.field("SchemaFunc")
		if !build.isZero() {
			out = join(out, nth(m.callEach(nil, build, arguments{}), 0))
		}
		if slices.Contains(build, thing(zeroToken)) {
			out = join(out, o.field("Schema"))
		}
	}
	return out
}

// block returns the block that the resources describe. Where they differ it has
// the attributes of them all.
func (r *schemaReader) block(resources value) *model.Attr {
	objects := resources.objects()
	if len(resources) == 1 && r.blocks[objects[0]] != nil {
		return r.blocks[objects[0]]
	}
	block := &model.Attr{Kind: model.Object, Attrs: make(map[string]*model.Attr)}
	if len(r.open) >= deepestBlock || slices.Contains(r.open, objects[0]) {
		block.Open = true
		return block
	}
	if len(resources) == 1 {
		r.blocks[objects[0]] = block
	}
	r.open = append(r.open, objects[0])
	defer func() { r.open = r.open[:len(r.open)-1] }()

	maps := r.schemaMaps(resources)
	entries, rest := elements(maps)
	block.Open = rest != nil || maps.isZero() // then it was set in some way that was not seen
	schemas, certain := make(map[string]value), make(map[string]bool)
	marks := make(map[string]ir.Mark)
	var names []string
	for _, e := range entries {
		name, _ := keyOf(e.key)
		if schemas[name] == nil {
			names = append(names, name)
			marks[name] = located(e.key, ir.Mark{}).Mark
		}
		schemas[name], certain[name] = join(schemas[name], e.value), !e.maybe
	}
	for _, name := range names {
		r.names = append(r.names, name)
		attr := r.attribute(schemas[name], 0)
		r.names = r.names[:len(r.names)-1]
		attr.Mark = marks[name]
		attr.Maybe = !certain[name] && !isInAll(maps, name)
		block.Attrs[name] = attr
	}
	return block
}

func isInAll(maps value, name string) bool {
	_, present := index(maps, value{text{string: name}})
	return present == isTrue
}

// attribute returns what all the schemas have in common.
func (r *schemaReader) attribute(schemas value, depth int) *model.Attr {
	field := func(name string) value {
		// A nil among the schemas comes from a look-up that may fail, and is never served.
		present := slices.DeleteFunc(slices.Clone(schemas), func(t thing) bool { return t == zeroToken })
		v, _ := index(present, value{text{string: name}})
		return v
	}
	mayBe := func(name string) bool { return field(name).truth() != isFalse }

	attr := &model.Attr{
		Kind:           kindOf(field("Type")),
		Required:       mayBe("Required"),
		Computed:       mayBe("Computed"),
		WriteOnly:      mayBe("WriteOnly"),
		ForceNew:       mayBe("ForceNew"),
		Deprecated:     !field("Deprecated").isZero(),
		Suppressed:     !field("DiffSuppressFunc").isZero(),
		HasStateFunc:   !field("StateFunc").isZero(),
		HasHash:        !isPlainHash(field("Set")),
		MayBeSingle:    field("MaxItems").hasUnknown() || slices.Contains(field("MaxItems"), thing(literal("1"))),
		IsSingle:       slices.Equal(field("MaxItems"), value{literal("1")}),
		IsRequired:     field("Required").truth() == isTrue,
		IsOptional:     field("Optional").truth() == isTrue,
		IsDefaulted:    isFilled(field("Default")),
		HasDefault:     !field("Default").isZero() || !field("DefaultFunc").isZero(),
		IsWriteOnly:    field("WriteOnly").truth() == isTrue,
		NonZeroDefault: isNonZero(field("Default")),
		RefusesZero:    refusesZero(field("ValidateFunc")) || refusesZero(field("ValidateDiagFunc")),
	}
	if suppress := field("DiffSuppressFunc"); !suppress.isZero() {
		r.suppressors = append(r.suppressors, suppress)
	}
	if attr.Kind == model.List || attr.Kind == model.Set || attr.Kind == model.Map {
		attr.Elem = r.element(attr.Kind, field("Elem"), depth)
	}
	if attr.Kind == model.Set && attr.HasHash {
		r.hashes = append(r.hashes, hash{field("Set"), model.Place{Attr: attr, Names: strings.Join(r.names, ".")}})
	}
	return attr
}

func (r *schemaReader) element(of model.Kind, elem value, depth int) *model.Attr {
	allAre := func(typeName string) bool {
		objects := elem.objects()
		differs := func(o *object) bool { return o.typeName != ir.Schema+typeName }
		return len(objects) == len(elem) && !slices.ContainsFunc(objects, differs)
	}
	switch {
	case allAre(".Schema") && depth < deepestBlock:
		return r.attribute(elem, depth+1)
	case of == model.Map && (elem.isZero() || allAre(".Resource")):
		return &model.Attr{Kind: model.String} // as the SDK takes it
	case allAre(".Resource"):
		return r.block(elem)
	case kindOf(elem).IsScalar():
		return &model.Attr{Kind: kindOf(elem)}
	}
	return new(model.Attr)
}

func kindOf(v value) model.Kind {
	number, ok := v[0].(literal)
	if !ok || len(v) != 1 {
		return model.Unknown
	}
	n, err := strconv.Atoi(string(number))
	if err != nil || n < int(model.Bool) || n > int(model.Set) {
		return model.Unknown
	}
	return model.Kind(n)
}

func isNonZero(v value) bool {
	return !slices.ContainsFunc(v, func(t thing) bool {
		_, ok := t.(literal)
		return !ok || isZeroConstant(t)
	})
}

// isFilled reports whether v is surely a constant other than "".
func isFilled(v value) bool {
	return !slices.ContainsFunc(v, func(t thing) bool {
		s, isText := t.(text)
		return !isConstant(t) || isText && s.string == ""
	})
}

// isPlainHash reports whether the Set function v tells all elements apart.
func isPlainHash(v value) bool {
	return v.isZero() || isOneOf(v, ir.Schema, "HashString", "HashInt")
}

func refusesZero(validate value) bool {
	return slices.Equal(validate, value{nonZeroToken}) || isOneOf(validate, ir.Validation,
		"NoZeroValues", "IsPortNumber", "StringIsNotEmpty", "StringIsNotWhiteSpace", "IsUUID", "IsRFC3339Time", "IsMACAddress",
		"IsCIDR", "IsIPAddress", "IsIPv4Address", "IsIPv6Address", "IsURLWithHTTPS", "IsURLWithHTTPorHTTPS")
}

// isOneOf reports whether v is one of the functions of the package that have these names.
func isOneOf(v value, pkg string, names ...string) bool {
	c, ok := v[0].(*closure)
	return ok && len(v) == 1 && slices.Contains(names, strings.TrimPrefix(c.name, pkg+"."))
}
