package trace

import (
	"slices"
	"strings"

	"github.com/tfvalue/tfvalue/vet/internal/ir"
)

// An escape hands values to code that is not traced. That code may call any
// function that it finds, and serve any resource.
type escape struct {
	*machine
	changes bool // it may also change what it finds
	seen    map[*object]bool
}

// show hands v to code that changes nothing, such as the SDK or a logger.
func (m *machine) show(v value) { (&escape{machine: m}).value(v) }

// lose hands v to code that may change it, but knows nothing of resources.
func (m *machine) lose(v value) { (&escape{machine: m, changes: true}).value(v) }

// surrender hands v to code that may even add to a resource's schema.
func (m *machine) surrender(v value) {
	for _, o := range v.objects() {
		if o.isResource() {
			m.lose(o.field("Schema"))
			o.put(text{string: "Schema"}, unknown, false)
		}
	}
	m.lose(v)
}

func (e *escape) value(v value) {
	for _, t := range v {
		switch t := t.(type) {
		case *closure:
			e.closure(t)
		case *object:
			e.object(t)
		case *data:
			if e.changes {
				t.binding.writesUnseen = true
				t.noteReadOfAll("")
			}
		case part:
			t.data.noteReadOfAll(t.place.Names)
		case view:
			t.data.noteReadOfAll(t.place.Names)
		}
	}
}

func (e *escape) closure(c *closure) {
	if c.escaped {
		return
	}
	c.escaped = true
	outer := e.context
	e.region = e.tick()
	for _, result := range e.invoke(c, arguments{open: true}) {
		e.value(result)
	}
	e.context = outer
}

func (e *escape) object(o *object) {
	if o.isResource() && (o.hasCallbacks() || !e.changes) {
		e.register(o, "")
		return
	}
	if o.lost || e.seen[o] {
		return
	}
	if e.seen == nil {
		e.seen = make(map[*object]bool)
	}
	e.seen[o], o.lost = true, e.changes
	e.fuel -= len(o.entries)
	for _, entry := range o.entries {
		e.value(entry.value)
	}
	e.value(o.rest)
	if e.changes && o.holdsData() {
		outer := e.doubt
		e.doubt = always // some of them may be meant for other resources
		for _, method := range e.methodsOf[o.typeName] {
			e.closure(&closure{function: method, receiver: []value{{o}}, made: e.binding})
		}
		e.doubt = outer
	}
}

func (o *object) holdsData() bool {
	return slices.ContainsFunc(o.all(), func(t thing) bool {
		_, ok := t.(*data)
		return ok
	})
}

// showResources registers the resources that a map or a list holds directly.
func (m *machine) showResources(registry *object) {
	for _, e := range registry.entries {
		for _, o := range e.value.objects() {
			if o.isResource() {
				m.register(o, "")
			}
		}
	}
}

// onlyLooks reports whether the function is known to leave its arguments as they are.
func onlyLooks(function string) bool {
	for _, prefix := range []string{
		"fmt.", "log.", "errors.", "strings.", "maps.Keys", "maps.Values", "maps.All", "slices.Contains", "slices.Index",
		"github.com/hashicorp/terraform-plugin-", ir.Library,
	} {
		if strings.HasPrefix(function, prefix) {
			return true
		}
	}
	return false
}
