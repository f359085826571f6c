package trace

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/tfvalue/tfvalue/vet/internal/ir"
)

// Fuel is spent on calls and on the elements of maps and lists. It is granted for
// each function and each resource, so that the work is linear in the code,
// however its calls and loops multiply. Without it a call is not followed.
const (
	fuelPerCall     = 10
	fuelPerFunction = 2_000
	fuelPerResource = 50_000

	deepestRecursion = 12
)

// A function is lowered code, and what has happened to it in this trace.
type function struct {
	*ir.Func
	pkg string

	called     bool
	started    bool // it was called as a starting point
	isCallback bool // it was called, or wrapped, as a callback of some resource
	isSkipped  bool
}

// A closure is a function value. It has lowered code, or else a rule of its
// own, or else only a name.
type closure struct {
	function *function
	captured map[int]*cell
	rule     func(arguments) []value
	name     string

	receiver []value // of a bound method
	types    []value // the arguments of a generic function
	escaped  bool
	made     *binding // the resource in whose callback the value was made, if any
}

// isHandedOver reports whether c is called for a resource, and was chosen when
// that was built. It is then a callback, even if a wrapper makes the call.
func (c *closure) isHandedOver(b *binding) bool { return b != nil && c.made == nil }

// Arguments are those of a call, after the receiver if there is one.
type arguments struct {
	values []value
	spread bool    // the last is a slice, passed with ...
	open   bool    // unknown ones follow
	types  []value // the type arguments
	caller *frame  // nil for a call that the SDK makes
}

func (a arguments) at(i int) value { return nth(a.values, i) }

// A call identifies a function, its arguments and the context that its visits record.
type call struct {
	function    *ir.Func
	arguments   string
	binding     *binding
	origin      Origin
	conditional bool
}

func (m *machine) reference(name string, receiver []value) *closure {
	m.require(name)
	f := m.funcs[name]
	if f != nil && f.Exported {
		m.noteEntered(name)
	}
	return &closure{function: f, name: name, receiver: receiver, made: m.binding}
}

func (m *machine) capture(f *ir.Func, fr *frame) *closure {
	c := &closure{function: &function{Func: f, pkg: m.inside.pkg, called: true}, captured: make(map[int]*cell)}
	for _, number := range f.Captures {
		c.captured[number] = fr.variable(number)
	}
	return c
}

// methods returns the methods that an interface holding v has under name.
func (m *machine) methods(v value, name string, isRelevant bool) value {
	var out value
	for _, t := range v {
		switch t := t.(type) {
		case *object:
			if c := m.method(t, name, 0); c != nil {
				out = join(out, c)
				continue
			}
			if t.typeName != "" {
				// Its method was not lowered, and so has nothing to do with schemas.
				out = join(out, value{&closure{name: t.typeName + "." + name, receiver: []value{{t}}}})
				continue
			}
		case *data:
			out = join(out, value{&closure{name: ir.Schema + ".ResourceData." + name, receiver: []value{{t}}}})
			continue
		}
		if t != zeroToken {
			if isRelevant {
				m.skipMethods(name)
			}
			out = join(out, value{&closure{name: "." + name, receiver: []value{{t}}}})
		}
	}
	return out
}

// method finds a lowered method of o, or of what it embeds.
func (m *machine) method(o *object, name string, depth int) value {
	if c := m.reference(o.typeName+"."+name, []value{{o}}); c.function != nil {
		return value{c}
	}
	for _, e := range o.entries {
		key, _ := keyOf(e.key)
		if !strings.HasPrefix(key, ir.Embedded) || depth > deepestRecursion {
			continue
		}
		for _, t := range e.value {
			switch t := t.(type) {
			case *object:
				if c := m.method(t, name, depth+1); c != nil {
					return c
				}
			case *data:
				// The wrapper may have a method of this name that was not lowered,
				// but then it does not use its d.
				return m.methods(e.value, name, true)
			case token:
				if t != zeroToken {
					return m.methods(unknown, name, true)
				}
			}
		}
	}
	return nil
}

// skipMethods notes that any method with this name may be called.
func (m *machine) skipMethods(name string) {
	call := DynamicCall{name, m.origin.Export}
	if m.dynamic[call] {
		return
	}
	m.dynamic[call] = true
	m.result.Dynamic = append(m.result.Dynamic, call)
	for _, f := range m.methodsNamed[name] {
		// An exported one is tried with unknown arguments anyway.
		if !f.Exported || f.isCallback {
			m.skip(f)
		}
	}
}

func (m *machine) skip(f *function) {
	if !f.isSkipped && f.Name != "" {
		f.isSkipped = true
		m.skipped = append(m.skipped, f)
	}
}

func (m *machine) call(n *ir.Node, fr *frame) []value {
	callees := m.eval(n.Args[0], fr)
	var args arguments
	for _, arg := range n.Args[1:] {
		if arg.Op == ir.Spread {
			args.spread, arg = true, arg.Args[0]
		}
		args.values = append(args.values, m.eval(arg, fr))
	}
	args.caller = fr
	return m.callEach(n, callees, args)
}

// callEach calls whatever callees may be. The node n is nil for a call that the SDK makes.
func (m *machine) callEach(n *ir.Node, callees value, args arguments) []value {
	var results []value
	for _, t := range callees {
		one := func() {
			c, ok := t.(*closure)
			switch {
			case t == zeroToken:
			case !ok:
				for _, v := range args.values {
					m.surrender(v)
				}
				results = joinResults(results, []value{unknown})
			case n != nil && len(n.Uses) > 0 && c.function == nil:
				results = joinResults(results, padded(m.use(n, c, args)))
			default:
				results = joinResults(results, padded(m.invoke(c, args)))
			}
		}
		if len(callees) > 1 && n != nil {
			m.perhaps(n, isUnclear, one)
		} else {
			one()
		}
	}
	return results
}

func (m *machine) invoke(c *closure, args arguments) []value {
	if c.rule != nil {
		return c.rule(args)
	}
	args.values = append(c.receiver[:len(c.receiver):len(c.receiver)], args.values...)
	if c.function != nil {
		return m.enter(c, args)
	}
	args.types = c.types
	if results, ok := m.known(c.name, args); ok {
		return results
	}
	for _, v := range args.values {
		switch {
		case onlyLooks(c.name):
			m.show(v)
		case strings.HasPrefix(c.name, "."): // a method of an unknown receiver
			m.surrender(v)
		default:
			m.lose(v)
		}
	}
	return nil
}

// enter steps through the body of c.
func (m *machine) enter(c *closure, args arguments) []value {
	f := c.function
	params := m.parameters(f, args)
	this, repeatable := m.identify(c, params)
	if results, ok := m.done[this]; ok {
		return results
	}
	if !f.called {
		f.called = true
		m.fuel = max(m.fuel, 0) + fuelPerFunction
	}
	if c.isHandedOver(m.binding) {
		f.isCallback = true
	}
	repeats, depth := m.recursion(this)
	if repeats {
		return nil // the call in progress covers it
	}
	if m.fuel <= 0 || depth > deepestRecursion {
		m.skip(f)
		for _, v := range params {
			m.surrender(v)
		}
		return nil
	}
	m.fuel -= fuelPerCall

	fr := &frame{fn: f.Func, vars: make(map[int]*cell)}
	maps.Copy(fr.vars, c.captured)
	for i, number := range f.Params {
		fr.vars[number] = &cell{m.tick(), params[i]}
	}
	for i, number := range f.Types {
		fr.vars[number] = &cell{m.tick(), nth(c.types, i)}
	}
	for _, number := range f.Results {
		fr.vars[number] = &cell{m.tick(), zero}
	}

	outer := m.context
	m.inside = f
	m.stack = append(m.stack, this)
	m.run(f.Body, fr)
	fr.finish()
	m.stack = m.stack[:len(m.stack)-1]
	m.context = outer

	if repeatable && !holdsObjects(fr.results) {
		m.done[this] = fr.results
	}
	return fr.results
}

func (m *machine) parameters(f *function, args arguments) []value {
	params := make([]value, len(f.Params))
	for i := range params {
		params[i] = args.at(i)
	}
	last := len(params) - 1
	if f.Variadic && !args.spread && !args.open && len(args.values) >= last {
		params[last] = value{m.newList(args.values[last:])}
	}
	return params
}

// identify returns a key for the call, and whether a second such call would
// show nothing new.
func (m *machine) identify(c *closure, params []value) (call, bool) {
	var key []byte
	if c.captured != nil {
		key = m.appendNumber(key, c)
	}
	for _, v := range slices.Concat(params, c.types) {
		key = append(key, ';')
		for _, t := range v {
			key = m.appendNumber(key, t)
		}
	}
	this := call{c.function.Func, string(key), m.binding, m.origin, m.doubt != nil}
	return this, c.captured == nil && !c.function.Builds && !holdsObjects(params)
}

// appendNumber appends a number that stands for t and nothing else.
func (m *machine) appendNumber(key []byte, t thing) []byte {
	if m.numbers[t] == 0 {
		m.numbers[t] = m.tick()
	}
	return append(strconv.AppendInt(key, int64(m.numbers[t]), 36), ',')
}

func holdsObjects(values []value) bool {
	for _, v := range values {
		for _, t := range v {
			switch t.(type) {
			case *object, *closure:
				return true
			}
		}
	}
	return false
}

// recursion reports whether this very call is in progress, and how many calls of its function are.
func (m *machine) recursion(this call) (repeats bool, depth int) {
	for _, outer := range m.stack {
		if outer.function == this.function {
			repeats = repeats || outer.arguments == this.arguments
			depth++
		}
	}
	return repeats, depth
}
