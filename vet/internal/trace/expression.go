package trace

import (
	"go/ast"
	"strings"

	"github.com/tfvalue/tfvalue/vet/internal/ir"
)

func (m *machine) eval(n *ir.Node, fr *frame) value {
	return m.limit(nth(m.evalAll(n, fr), 0))
}

// Possibilities can double at each branch, and this many are of no use.
const mostThings = 32

func (m *machine) limit(v value) value {
	if len(v) <= mostThings {
		return v
	}
	m.lose(v)
	return unknown
}

// evalList evaluates each node, or gives all the results of a single one.
func (m *machine) evalList(nodes []*ir.Node, fr *frame) []value {
	if len(nodes) == 1 {
		return padded(m.evalAll(nodes[0], fr))
	}
	values := make([]value, len(nodes))
	for i, n := range nodes {
		values[i] = m.eval(n, fr)
	}
	return values
}

func padded(results []value) []value {
	if len(results) == 0 {
		return []value{unknown}
	}
	return results
}

// evalAll returns the results of n. Those that it leaves out are unknown.
func (m *machine) evalAll(n *ir.Node, fr *frame) []value {
	switch n.Op {
	case ir.Call:
		return m.call(n, fr)
	case ir.Index:
		v, ok := m.lookUp(n, m.eval(n.Args[0], fr), m.eval(n.Args[1], fr))
		return []value{v, ok.value()}
	case ir.Assert:
		operand := m.eval(n.Args[0], fr)
		for _, use := range n.Uses {
			m.visit(Visit{Use: use, Type: fr.resolve(use.Type), Conditional: len(operand) > 1}, operand, zero)
		}
		v, ok := assert(operand, n)
		return []value{v, ok.value()}
	case ir.Lose:
		for _, v := range m.evalList(n.Args, fr) {
			m.lose(v)
		}
		return nil
	}
	return []value{m.evalSingle(n, fr)}
}

func (m *machine) evalSingle(n *ir.Node, fr *frame) value {
	switch n.Op {
	case ir.Zero:
		return zero
	case ir.Perhaps:
		return join(m.eval(n.Args[0], fr), unknown)
	case ir.GoType:
		return value{goType{fr.resolve(n.Type)}}
	case ir.Instance:
		values := m.evalEach(n.Args, fr)
		values[0][0].(*closure).types = values[1:]
		return values[0]
	case ir.Sized:
		m.evalEach(n.Args, fr)
		return m.grown(value{m.newList([]value{zero})})
	case ir.Grown:
		return m.grown(m.eval(n.Args[0], fr))
	case ir.String:
		return value{text{string: n.Name, mark: n.Mark}}
	case ir.Literal:
		return value{literal(n.Name)}
	case ir.Local:
		return fr.variable(n.Var).value
	case ir.Global:
		return m.readGlobal(n.Name)
	case ir.FuncRef:
		return value{m.reference(n.Name, m.evalList(n.Args, fr))}
	case ir.Dynamic:
		return m.methods(m.eval(n.Args[0], fr), n.Name, n.Relevant)
	case ir.Closure:
		return value{m.capture(n.Func, fr)}
	case ir.Struct, ir.Map:
		return value{m.composite(n, fr)}
	case ir.List:
		return value{m.newList(m.evalEach(n.Args, fr))}
	case ir.Field:
		return m.field(n, fr)
	case ir.Copy:
		return m.clone(m.eval(n.Args[0], fr))
	case ir.Not:
		return m.eval(n.Args[0], fr).truth().not().value()
	case ir.And, ir.Or:
		return m.shortCircuit(n, fr).value()
	case ir.Equal:
		return equal(m.eval(n.Args[0], fr), m.eval(n.Args[1], fr)).value()
	case ir.Then:
		return m.evalEach(n.Args, fr)[1]
	case ir.Concat:
		return concat(m.eval(n.Args[0], fr), m.eval(n.Args[1], fr))
	}
	m.evalEach(n.Args, fr)
	if n.Op == ir.Either {
		return either
	}
	return unknown
}

// evalEach returns the first result of each node.
func (m *machine) evalEach(nodes []*ir.Node, fr *frame) []value {
	return m.evalList(nodes, fr)[:len(nodes)]
}

func (m *machine) composite(n *ir.Node, fr *frame) *object {
	o := m.newObject(n.Name)
	if n.Mark != nil {
		o.mark = *n.Mark
	}
	for _, pair := range n.Args {
		keys, v := m.eval(pair.Args[0], fr), m.eval(pair.Args[1], fr)
		for _, key := range keys {
			o.put(key, v, len(keys) == 1)
		}
		o.noteWrite(keys, pair.Uses)
	}
	return o
}

func (m *machine) field(n *ir.Node, fr *frame) value {
	var out value
	for _, t := range m.eval(n.Args[0], fr) {
		o, isObject := t.(*object)
		switch {
		case isObject:
			if len(n.Args) > 1 && o.byKey[n.Name] == nil && !o.isOpen() {
				o.put(text{string: n.Name}, m.eval(n.Args[1], fr), true)
			}
			out = join(out, o.field(n.Name))
		case t == zeroToken:
			out = join(out, zero)
		case n.Name == "Old" || n.Name == "New": // of a Change
			out = join(out, onlyViews(value{t}))
		case n.Name == "Schema":
			out = join(out, value{strayToken})
		default:
			out = join(out, unknown)
		}
	}
	return out
}

// assert returns the result of the assertion n on v, and whether it holds.
func assert(v value, n *ir.Node) (value, truth) {
	var kept, holds value
	typeName := n.Name
	for _, t := range v {
		o, isObject := t.(*object)
		p, isPart := t.(part)
		switch {
		case isPart && n.Type != nil && p.goType() != "":
			if p.goType() != n.Type.Exact {
				kept, holds = join(kept, unknown), join(holds, no)
			} else if p.mayBeNil {
				kept, holds = join(kept, value{t}), join(holds, either)
			} else {
				kept, holds = join(kept, value{t}), join(holds, yes)
			}
		case isObject && o.isList && typeName == setType:
			kept, holds = join(kept, value{t}), unknown
		case typeName == "" || !isObject && t != zeroToken:
			kept, holds = join(kept, value{t}), unknown
		case isObject && o.typeName == typeName:
			kept, holds = join(kept, value{t}), join(holds, yes)
		default:
			holds = join(holds, no)
		}
	}
	if kept == nil {
		kept = zero
	}
	return kept, holds.truth()
}

// shortCircuit evaluates a && b, and a || b as !(!a && !b).
func (m *machine) shortCircuit(n *ir.Node, fr *frame) truth {
	flip := func(t truth) truth {
		if n.Op == ir.Or {
			return t.not()
		}
		return t
	}
	left, right := flip(m.eval(n.Args[0], fr).truth()), isFalse
	m.reach(n)
	if left != isFalse {
		m.perhaps(n, left, func() { right = flip(m.eval(n.Args[1], fr).truth()) })
	}
	return flip(left.and(right))
}

// A longer string is no path.
const longestText = 400

func concat(a, b value) value {
	var out value
	for _, x := range a {
		for _, y := range b {
			left, leftKnown := value{x}.text()
			right, rightKnown := value{y}.text()
			if !leftKnown || !rightKnown || len(left.string)+len(right.string) > longestText {
				return unknown
			}
			out = join(out, value{text{string: left.string + right.string, guessed: left.guessed || right.guessed}})
		}
	}
	return out
}

func (m *machine) global(name string) *cell {
	m.require(name)
	if m.globals[name] == nil {
		m.globals[name] = &cell{value: zero}
		m.order = append(m.order, name)
	}
	return m.globals[name]
}

func (m *machine) readGlobal(name string) value {
	v := m.global(name).value
	if ast.IsExported(name[strings.LastIndex(name, ".")+1:]) && len(v.objects()) > 0 {
		m.noteEntered(name)
	}
	if v.isZero() {
		return unknown // code that has not been traced yet may set it
	}
	return v
}

// require loads the package of a function, method or variable.
func (m *machine) require(name string) {
	// The last element of a path may have dots too, as in yaml.v3, so try each.
	for i := strings.LastIndex(name, "/") + 1; i < len(name); i++ {
		if name[i] != '.' || m.loaded[name[:i]] {
			continue
		}
		m.loaded[name[:i]] = true
		if pkg := m.load(name[:i]); pkg != nil {
			m.install(pkg)
		}
	}
}

func (m *machine) noteEntered(name string) {
	if !m.origin.Test && !m.entered[name] {
		m.entered[name] = true
		m.result.Entered = append(m.result.Entered, name)
	}
}

// resolve returns t with the type arguments of the call in place of its parameters.
func (fr *frame) resolve(t *ir.Type) *ir.Type {
	if t == nil {
		return nil
	}
	if t.Param != 0 {
		argument, ok := fr.variable(t.Param).value[0].(goType)
		if !ok {
			return t
		}
		if !t.Pointer {
			return argument.Type
		}
		pointer := *argument.Type
		pointer.Name, pointer.Exact, pointer.Pointer = "*"+pointer.Name, "*"+pointer.Exact, true
		return &pointer
	}
	elem := fr.resolve(t.Elem)
	if elem == t.Elem {
		return t
	}
	out := *t
	out.Name = strings.TrimSuffix(t.Name, t.Elem.Name) + elem.Name
	out.Exact = strings.TrimSuffix(t.Exact, t.Elem.Exact) + elem.Exact
	out.Elem = elem
	return &out
}
