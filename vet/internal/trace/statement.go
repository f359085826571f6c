package trace

import (
	"maps"
	"slices"

	"github.com/tfvalue/tfvalue/vet/internal/ir"
)

// A frame is one call of a function.
type frame struct {
	fn       *ir.Func
	vars     map[int]*cell
	results  []value
	deferred []func()
}

// A flow is the ways in which a statement may end. A failure is none of them.
type flow struct {
	next, breaks, continues, returns bool

	// doubt is the undecided branch that may have left early, so that what
	// follows depends on it.
	doubt *ir.Node
}

var onward = flow{next: true}

func (f flow) mayLeave() bool { return f.breaks || f.continues || f.returns }

func (f flow) or(g flow) flow {
	if f.doubt == nil {
		f.doubt = g.doubt
	}
	return flow{f.next || g.next, f.breaks || g.breaks, f.continues || g.continues, f.returns || g.returns, f.doubt}
}

// A doubt is an undecided branch on the way to the current code.
type doubt struct {
	branch *ir.Node // nil if the doubt holds whoever reaches it
	outer  *doubt
}

var always = new(doubt)

// many stands for several resources.
var many = new(binding)

// suspect records that the current code runs only if branch went one way.
func (m *machine) suspect(branch *ir.Node) {
	m.doubt = &doubt{branch, m.doubt}
	if m.binding == nil || m.inside.Exported || m.inside.pkg != m.binding.pkg {
		m.reached[branch] = many // resources of other packages may reach it too
	}
}

// reach records that the current resource has come to branch.
func (m *machine) reach(branch *ir.Node) {
	if first, ok := m.reached[branch]; ok && first != m.binding {
		m.reached[branch] = many
	} else {
		m.reached[branch] = m.binding
	}
}

// isDoubtful reports whether one of the branches may be there to tell resources
// apart. One that a single resource reaches cannot be.
func (m *machine) isDoubtful(d *doubt) bool {
	for ; d != nil; d = d.outer {
		if d.branch == nil || m.reached[d.branch] == many {
			return true
		}
	}
	return false
}

// isConditional reports whether there is a branch other than a loop that may have no rounds.
func isConditional(d *doubt) bool {
	for ; d != nil; d = d.outer {
		if d.branch == nil || d.branch.Op != ir.Loop && d.branch.Op != ir.Range {
			return true
		}
	}
	return false
}

// perhaps runs f as code that may or may not run, depending on branch.
func (m *machine) perhaps(branch *ir.Node, condition truth, f func()) {
	outer := m.context
	m.region = m.tick()
	if condition == isUnclear {
		m.reach(branch)
		m.suspect(branch)
	}
	f()
	m.context = outer
}

func (m *machine) run(n *ir.Node, fr *frame) flow {
	switch n.Op {
	case ir.Block:
		return m.sequence(len(n.Args), func(i int) flow { return m.run(n.Args[i], fr) })
	case ir.Assign:
		m.assign(n, fr)
	case ir.If:
		return m.branch(n, fr)
	case ir.Loop:
		m.run(n.Args[1], fr)
		return afterLoop(m.someRounds(n, fr, isUnclear, func() {}))
	case ir.Range:
		return m.rangeOver(n, fr)
	case ir.Breakable:
		f := m.run(n.Args[0], fr)
		f.next, f.breaks = f.next || f.breaks, false
		return f
	case ir.Return:
		m.returned(n, fr)
		return flow{returns: true}
	case ir.Fail:
		m.evalList(n.Args, fr)
		return flow{}
	case ir.Defer:
		m.postpone(n.Args[0], fr)
	case ir.Break:
		return flow{breaks: true}
	case ir.Continue:
		return flow{continues: true}
	case ir.Jump:
		// Whatever follows, in any enclosing statement, may or may not run.
		return flow{next: true, returns: true, doubt: n}
	default:
		m.evalAll(n, fr)
	}
	return onward
}

// sequence runs steps in order, until one surely leaves.
func (m *machine) sequence(count int, step func(i int) flow) flow {
	outer := m.context
	total := onward
	for i := 0; i < count && total.next; i++ {
		f := step(i)
		total = total.or(f)
		total.next = f.next
		if f.mayLeave() {
			m.region = m.tick()
		}
		if f.doubt != nil {
			m.suspect(f.doubt)
		}
	}
	m.context = outer
	return total
}

func (m *machine) branch(n *ir.Node, fr *frame) flow {
	condition := m.eval(n.Args[0], fr).truth()
	m.reach(n)
	switch condition {
	case isTrue:
		return m.run(n.Args[1], fr)
	case isFalse:
		return m.run(n.Args[2], fr)
	}
	var then, otherwise flow
	m.perhaps(n, condition, func() { then = m.run(n.Args[1], fr) })
	m.perhaps(n, condition, func() { otherwise = m.run(n.Args[2], fr) })
	f := then.or(otherwise)
	if condition == isUnclear && (f.mayLeave() || !then.next || !otherwise.next) {
		f.doubt = n
	}
	return f
}

// someRounds runs the body of a loop once, to stand for any number of rounds.
func (m *machine) someRounds(loop *ir.Node, fr *frame, entered truth, enter func()) flow {
	var f flow
	m.perhaps(loop, entered, func() {
		enter()
		f = m.run(loop.Args[0], fr)
	})
	return f.or(onward)
}

func afterLoop(f flow) flow {
	out := flow{next: f.next || f.breaks, returns: f.returns}
	if f.returns {
		out.doubt = f.doubt
	}
	return out
}

// rangeOver runs a round for each element that is known, and one for the rest.
func (m *machine) rangeOver(n *ir.Node, fr *frame) flow {
	over := m.eval(n.Args[2], fr)
	entries, rest := elements(over)
	enter := func(key, element value) {
		m.assignTo(n.Args[3], key, fr)
		m.assignTo(n.Args[4], element, fr)
	}
	if m.fuel < len(entries) && len(entries) > 0 {
		m.lose(over)
		entries, rest = nil, unknown
	}
	m.fuel -= len(entries)
	if rest != nil || slices.ContainsFunc(over.objects(), func(o *object) bool { return o.repeats }) {
		m.run(n.Args[1], fr)
	}

	f := m.sequence(len(entries), func(i int) flow {
		key := unknown
		if entries[i].key != nil {
			key = value{entries[i].key}
		}
		var round flow
		body := func() {
			if name, ok := entries[i].key.(text); ok && len(entries[i].writes) > 0 {
				name.stored, name.takenUnder = entries[i].writes[0], m.doubt
				key = value{name}
			}
			enter(key, entries[i].value)
			round = m.run(n.Args[0], fr)
		}
		if entries[i].maybe {
			m.perhaps(n.Args[0], isUnclear, body)
			round.next = true
		} else {
			body()
		}
		round.next, round.continues = round.next || round.continues, false
		if !round.mayLeave() {
			round.doubt = nil
		}
		return round
	})
	if rest != nil {
		entered := isUnclear
		if !rest.hasUnknown() {
			entered = isEither // the user decides whether there are elements
		}
		for _, t := range over {
			if iterator, ok := t.(*closure); ok {
				m.lose(value{iterator})
			}
		}
		f = f.or(m.someRounds(n, fr, entered, func() { enter(unknown, rest) }))
	}
	return afterLoop(f)
}

func (m *machine) returned(n *ir.Node, fr *frame) {
	results := m.evalList(n.Args, fr)
	if len(n.Args) == 0 {
		results = fr.named()
	}
	for i, number := range fr.fn.Results {
		m.assignCell(fr.vars[number], nth(results, i)) // for deferred calls
	}
	fr.results = joinResults(fr.results, results)
}

// postpone keeps a call, and the doubts about it, for the end of the function.
func (m *machine) postpone(call *ir.Node, fr *frame) {
	at, vars := m.context, maps.Clone(fr.vars)
	fr.deferred = append(fr.deferred, func() {
		m.context = at
		m.region = m.tick()
		m.evalAll(call, &frame{fn: fr.fn, vars: vars})
	})
}

// finish makes the deferred calls, which may change named results.
func (fr *frame) finish() {
	for _, call := range slices.Backward(fr.deferred) {
		call()
	}
	if len(fr.deferred) > 0 && len(fr.fn.Results) == len(fr.results) {
		fr.results = joinResults(fr.results, fr.named())
	}
}

func (fr *frame) named() []value {
	var results []value
	for _, number := range fr.fn.Results {
		results = append(results, fr.vars[number].value)
	}
	return results
}

// joinResults joins two lists of results. The results past the end of a list
// that is not empty are unknown.
func joinResults(a, b []value) []value {
	if len(a) == 0 {
		return b
	}
	if len(b) == 0 {
		return a
	}
	out := make([]value, max(len(a), len(b)))
	for i := range out {
		out[i] = join(nth(a, i), nth(b, i))
	}
	return out
}

func nth(values []value, i int) value {
	if i < len(values) && len(values[i]) > 0 {
		return values[i]
	}
	return unknown
}

func (m *machine) assign(n *ir.Node, fr *frame) {
	values := m.evalList(n.Args[1].Args, fr)
	for i, target := range n.Args[0].Args {
		m.assignTo(target, nth(values, i), fr)
	}
}

func (m *machine) assignTo(target *ir.Node, v value, fr *frame) {
	switch target.Op {
	case ir.Zero: // the blank identifier
	case ir.Define:
		fr.vars[target.Var] = &cell{m.tick(), v}
	case ir.Local:
		m.assignCell(fr.variable(target.Var), v)
	case ir.Global:
		m.assignCell(m.global(target.Name), v)
	case ir.Field:
		m.store(m.eval(target.Args[0], fr), value{text{string: target.Name}}, v)
	case ir.Index:
		container, key := m.eval(target.Args[0], fr), m.eval(target.Args[1], fr)
		m.store(container, key, v)
		for _, o := range container.objects() {
			o.noteWrite(key, target.Uses)
		}
	case ir.Copy:
		m.overwrite(m.eval(target.Args[0], fr), v)
	default: // through a pointer
		for _, old := range target.Args {
			m.surrender(m.eval(old, fr))
		}
		m.lose(v)
	}
}

// variable returns the cell of a local. Only a jump can pass over its declaration.
func (fr *frame) variable(number int) *cell {
	if fr.vars[number] == nil {
		fr.vars[number] = &cell{value: unknown}
	}
	return fr.vars[number]
}
