package rewrite

import (
	"cmp"
	"go/ast"
	"go/types"

	"github.com/tfvalue/tfvalue/vet/internal/ir"
	"github.com/tfvalue/tfvalue/vet/internal/survey"
)

// The obstacles that the code puts up.
const (
	// Reordered is the one obstacle that Job.Reorder lifts.
	Reordered survey.Obstacle = "it is in a set of blocks, which would come in another order"

	nilElement   survey.Obstacle = `it tells an empty block or "" by the nil that d.Get gives for it`
	sharedHelper survey.Obstacle = "a helper has another caller that is not converted"
	pinnedHelper survey.Obstacle = "a test, an interface or a package that was not named may call its helper"
	mixed        survey.Obstacle = "a variable or a parameter also holds something else"
	handedOn     survey.Obstacle = "the value is stored, returned or passed on as it is"
	edited       survey.Obstacle = "the code changes the list or the map that it has read"
	setMethod    survey.Obstacle = "it uses a set as a set"
	tooDeep      survey.Obstacle = "it is a collection of collections"
	existsTest   survey.Obstacle = "it is read with GetOkExists, or through an interface"
	comment      survey.Obstacle = "a comment would be lost"
	wontCompile  survey.Obstacle = "the result would not compile"
	downstream   survey.Obstacle = "it comes from a value that stays, or from the SDK as in a hash function"
)

// A web is the code that holds the result of one read, or of several that meet.
type web struct {
	merged *web  // into which this one has gone
	cause  cause // of its fall; zero while it stands
	needs  []*web

	// boxedIn is the web of the block from which this scalar is read. That can
	// stand without this one, by putting the scalar back into an any.
	boxedIn *web

	traits map[trait]ir.Position // where each was first seen
}

// A cause is an obstacle, and where it is.
type cause struct {
	obstacle survey.Obstacle
	pos      ir.Position
}

// A trait is a fact of a web. They come in pairs, which cannot both hold.
type trait uint8

const (
	mayHoldNil trait = iota
	testsElementForNil

	isReordered
	isIterated

	startsNil // a variable is declared with no value
	testsWholeForNil
)

func (c *converter) newWeb() *web {
	w := &web{traits: make(map[trait]ir.Position)}
	c.webs = append(c.webs, w)
	return w
}

func (w *web) root() *web {
	if w.merged == nil {
		return w
	}
	w.merged = w.merged.root()
	return w.merged
}

func (w *web) stands() bool { return w.root().cause.obstacle == "" }

// fall keeps w from being converted. The first cause is the one to report.
func (w *web) fall(c cause) {
	if w.stands() {
		w.root().cause = c
	}
}

// stop lets w fall for what is at n, unless the obstacle is empty.
func (f *file) stop(w *web, obstacle survey.Obstacle, n ast.Node) {
	w.fall(cause{obstacle, f.Position(n.Pos())})
}

func (f *file) note(w *web, t trait, n ast.Node) {
	traits := w.root().traits
	traits[t] = cmp.Or(traits[t], f.Position(n.Pos()))
}

func (w *web) merge(other *web) {
	if w, other = w.root(), other.root(); w != other {
		other.merged = w
		for t, pos := range other.traits {
			w.traits[t] = cmp.Or(w.traits[t], pos)
		}
		w.fall(other.cause)
	}
}

// clash lets w fall if it has both traits.
func (w *web) clash(first, second trait, obstacle survey.Obstacle) {
	_, hasFirst := w.traits[first]
	if pos, hasSecond := w.traits[second]; hasFirst && hasSecond {
		w.fall(cause{obstacle, pos})
	}
}

// settle lets each web fall that has traits which clash, or needs one that has fallen.
func (c *converter) settle() {
	dependents := make(map[*web][]*web)
	for _, w := range c.webs {
		w.clash(mayHoldNil, testsElementForNil, nilElement)
		w.clash(startsNil, testsWholeForNil, mixed)
		if !c.Reorder {
			w.clash(isIterated, isReordered, Reordered)
		}
		if w.boxedIn != nil && w.root().cause.obstacle == survey.Reported {
			w.boxedIn.fall(w.root().cause) // in a box, tfvalue-vet would no longer see it
		}
		for _, needed := range w.needs {
			dependents[needed.root()] = append(dependents[needed.root()], w.root())
		}
	}

	var fallen []*web
	for _, w := range c.webs {
		if w.merged == nil && !w.stands() {
			fallen = append(fallen, w)
		}
	}
	for i := 0; i < len(fallen); i++ {
		for _, w := range dependents[fallen[i]] {
			if w.stands() {
				w.fall(fallen[i].cause)
				fallen = append(fallen, w)
			}
		}
	}
}

// A step makes some edits in a draft, if its web stands.
type step struct {
	web   *web
	file  *file
	apply func(e editor)
}

func (f *file) plan(w *web, apply func(e editor)) {
	f.steps = append(f.steps, step{w, f, apply})
}

// A carrier is a variable or a parameter that gets a new type.
type carrier struct {
	flow
	file *file
	v    *types.Var
}

// carry makes v a carrier of the flow, and follows its uses.
func (f *file) carry(v *types.Var, fl flow) {
	if known := f.carriers[v]; known != nil {
		known.web.merge(fl.web)
		if known.shape != fl.shape {
			f.stop(fl.web, mixed, f.Declaration(v))
		}
		return
	}
	f.carriers[v] = &carrier{fl, f, v}
	f.carried = append(f.carried, f.carriers[v])

	switch declaration := f.Parent(f.Declaration(v)).(type) {
	case *ast.Field:
		f.plan(fl.web, func(e editor) { e.retype(declaration, v, fl.shape) })
	case *ast.ValueSpec:
		if declaration.Values == nil {
			f.note(fl.web, startsNil, declaration)
			f.fed[f.Declaration(v)] = fl.form == slice && !isAny(v.Type())
		}
		if declaration.Type != nil && len(declaration.Names) > 1 {
			f.stop(fl.web, mixed, declaration)
		} else if declaration.Type != nil {
			f.plan(fl.web, func(e editor) { e.replace(declaration.Type, e.typeOf(fl.shape)) })
		}
	}
	for _, use := range f.Uses(v) {
		if !f.isTarget(use) {
			f.follow(use, fl)
		}
	}
}

// requireAllFeeds lets the web of each carrier fall that also gets a value from elsewhere.
func (c *converter) requireAllFeeds() {
	for _, carrier := range c.carried {
		f, v, w := carrier.file, carrier.v, carrier.web
		for _, use := range f.Uses(v) {
			if f.isTarget(use) && !f.fed[use] {
				f.stop(w, mixed, use)
			}
		}
		h, i := f.helperOf(v)
		switch {
		case h != nil:
			h.requireFeeds(i, w)
		case !f.fed[f.Declaration(v)]:
			f.stop(w, mixed, f.Declaration(v))
		}
	}
}
