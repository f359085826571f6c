package trace

import (
	"fmt"
	"path/filepath"

	"github.com/tfvalue/tfvalue/vet/internal/ir"
	"github.com/tfvalue/tfvalue/vet/internal/model"
)

// A registration says that a resource is in use, and under which circumstances.
type registration struct {
	name   string
	origin Origin
	doubt  *doubt

	served     bool
	extensions value // what its Extension may be
	binding    *binding
}

// A binding is a resource whose schema is settled, as its callbacks see it.
type binding struct {
	*model.Resource
	pkg          string
	isDataSource bool
	isScratch    bool // its d was made by the provider's own code, which may use only a part of it

	written      map[string]bool // by sdkv2.Set
	writesUnseen bool

	reads  *Reads
	edited map[string]bool // the paths at which the code stores into what d.Get gave
}

// A callback is a field through which the SDK hands out a d.
type callback struct {
	field string
	data  int // which argument it is
	phase Phase
}

var callbacks = []callback{
	{"Create", 0, Applying}, {"CreateContext", 1, Applying}, {"CreateWithoutTimeout", 1, Applying},
	{"Read", 0, Applying}, {"ReadContext", 1, Applying}, {"ReadWithoutTimeout", 1, Applying},
	{"Update", 0, Applying}, {"UpdateContext", 1, Applying}, {"UpdateWithoutTimeout", 1, Applying},
	{"Delete", 0, Deleting}, {"DeleteContext", 1, Deleting}, {"DeleteWithoutTimeout", 1, Deleting},
	{"Exists", 0, Applying}, {"CustomizeDiff", 1, Planning},
	{"ConfigureFunc", 0, Applying}, {"ConfigureContextFunc", 1, Applying},
}

var importerCallbacks = []callback{{"State", 0, Applying}, {"StateContext", 1, Applying}}

func (o *object) isProvider() bool { return o.typeName == ir.Schema+".Provider" }

func (o *object) isResource() bool { return o.typeName == ir.Schema+".Resource" || o.isProvider() }

// hasCallbacks tells a resource from a nested block, which has the same Go type.
func (o *object) hasCallbacks() bool {
	for _, c := range callbacks {
		if o.byKey[c.field] != nil {
			return true
		}
	}
	return o.isProvider() || o.byKey["Importer"] != nil
}

// register notes that the resource is in use. Its callbacks are called later,
// when no more can be added to its schema.
func (m *machine) register(o *object, name string) *registration {
	if o.registration == nil {
		o.registration = &registration{origin: m.origin}
		if m.doubt == always {
			o.registration.doubt = always
		}
		if m.isWorthBinding(o) {
			m.waiting = append(m.waiting, o)
		}
	}
	if o.registration.name == "" {
		o.registration.name = name
	}
	return o.registration
}

// isWorthBinding passes over the resources that tests build, and all but one
// of those that callbacks build from a literal, as that could go on for ever.
func (m *machine) isWorthBinding(o *object) bool {
	if m.origin.Test {
		return false
	}
	if m.binding == nil {
		return true
	}
	o.registration.doubt = always
	first := !m.nested[o.mark.Pos]
	m.nested[o.mark.Pos] = true
	return first
}

func (m *machine) bindWaiting() {
	for len(m.waiting) > 0 {
		batch := m.waiting
		m.waiting = nil
		// Providers go first, since they give resources their names.
		for _, o := range batch {
			if o.isProvider() {
				m.registerAll(o)
			}
		}
		for _, o := range batch {
			if o.hasCallbacks() {
				m.bind(o)
			}
		}
	}
}

// The maps of a provider, with the fields of sdkv2.Options that extend them.
var providerMaps = []struct{ field, option, kind string }{
	{"ResourcesMap", "Resources", ""},
	{"DataSourcesMap", "DataSources", "data."},
}

func (m *machine) registerAll(provider *object) {
	m.begin(provider.registration.origin, provider.registration.doubt)
	for _, pm := range providerMaps {
		entries, rest := elements(provider.field(pm.field))
		for _, e := range entries {
			name, _ := keyOf(e.key)
			for _, o := range e.value.objects() {
				m.register(o, pm.kind+name)
			}
		}
		m.show(rest)
	}
}

// bind settles the schema of a resource, and calls each of its callbacks.
func (m *machine) bind(o *object) {
	m.fuel = max(m.fuel, 0) + fuelPerResource
	m.begin(o.registration.origin, o.registration.doubt)
	b, reader := m.settle(o)
	o.registration.binding, m.binding = b, b
	b.isDataSource = o.field("Create").isZero() && o.field("CreateContext").isZero() && o.field("CreateWithoutTimeout").isZero()

	given := [...]value{Applying: {&data{b, Applying}}, Deleting: {&data{b, Deleting}}, Planning: {&data{b, Planning}}}
	callAll := func(holder *object, fields []callback) {
		for _, c := range fields {
			m.callBack(holder.field(c.field), c.data, given[c.phase])
		}
	}
	callAll(o, callbacks)
	for _, importer := range o.field("Importer").objects() {
		callAll(importer, importerCallbacks)
	}
	request := m.newObject(ir.Schema + ".ConfigureProviderRequest")
	request.put(text{string: "ResourceData"}, given[Applying], true)
	m.callBack(o.field("ConfigureProvider"), 1, value{request})

	for _, h := range reader.hashes {
		m.callBack(h.function, 0, elementOf(part{data: &data{b, Hashing}, place: h.place}))
	}
	if !o.isProvider() && m.doubt == nil {
		m.result.Reads = append(m.result.Reads, b.reads)
	}

	// A schema is often copied, to a data source for one, with functions that are never called there.
	m.doubt = always
	suppressing := value{&data{b, Suppressing}}
	for _, f := range reader.suppressors {
		m.callBack(f, 3, suppressing)
	}
}

func (m *machine) callBack(f value, position int, d value) {
	args := arguments{values: make([]value, position+1), open: true}
	for i := range args.values {
		args.values[i] = unknown
	}
	args.values[position] = d
	outer := m.context
	m.region = m.tick()
	for _, result := range m.callEach(nil, f, args) {
		m.show(result)
	}
	m.context = outer
}

// settle returns the binding of a resource, and the reader, which has the functions in its schema.
func (m *machine) settle(o *object) (*binding, *schemaReader) {
	reader := &schemaReader{machine: m, blocks: make(map[*object]*model.Attr)}
	r := &model.Resource{Name: describe(o), Pos: o.mark.Pos, Schema: reader.block(value{o})}
	extend(r, o.registration)
	return &binding{Resource: r, pkg: o.pkg, written: make(map[string]bool), reads: newReads(r, m.origin), edited: make(map[string]bool)}, reader
}

func describe(o *object) string {
	switch {
	case o.isProvider():
		return "the provider block"
	case o.registration != nil && o.registration.name != "":
		return o.registration.name
	case o.mark.Pos.File != "":
		return fmt.Sprintf("the resource at %s:%d", filepath.Base(o.mark.Pos.File), o.mark.Pos.Line)
	}
	return "its resource"
}

// scratchData returns the d that the provider's own code makes from a resource.
func (m *machine) scratchData(resources value) value {
	var out value
	for _, t := range resources {
		if o, ok := t.(*object); ok {
			b, _ := m.settle(o)
			b.isScratch = true
			out = join(out, value{&data{binding: b}})
		} else {
			out = join(out, unknown)
		}
	}
	return out
}
