// Package trace works out which schema each d has.
//
// It steps through lowered code as Go would, with values that may be unknown:
// it builds each resource as its constructor does, then calls the resource's
// callbacks with a d that stands for it. A branch that depends on an unknown is
// taken both ways. No code of the provider's is run.
//
// Two rules keep it from guessing. Whatever is handed to code that it cannot
// see may be changed there. And every function that might be called in a way
// that it did not follow is also called with unknown arguments.
package trace

import (
	"strings"

	"github.com/tfvalue/tfvalue/vet/internal/fit"
	"github.com/tfvalue/tfvalue/vet/internal/ir"
	"github.com/tfvalue/tfvalue/vet/internal/model"
)

// A Result is all that the code of one package was seen to do.
type Result struct {
	Visits     []*Visit
	Extensions []*Extension
	Reads      []*Reads

	// Entered lists the exported functions and variables, of any package, that
	// were reached from other code.
	Entered []string

	Dynamic []DynamicCall

	// Injected lists the names that are added to schemas that were not identified.
	Injected []string

	// Untied says that some Extension could not be tied to its resource.
	Untied bool
}

// A DynamicCall is a call of a method on a receiver whose type is unknown.
type DynamicCall struct {
	Method string
	Export string // as in Origin
}

// A Visit is one way in which a use is reached.
type Visit struct {
	Use      *ir.Use
	Key      string
	KeyKnown bool
	Type     *ir.Type    // that of the use, with type arguments in place
	Fit      *fit.Result // of Type, if package convert decides that
	Options  Options
	Resource *model.Resource // nil if d is unknown
	From     model.Place     // where the key starts
	Phase    Phase
	Origin   Origin

	Conditional bool // it lies behind a condition that could not be decided, or its subject is one of several
	Doubtful    bool // and that condition may be what keeps this resource away

	Listed    bool // From is a set, and the subject is its List
	IsElement bool // the subject is an element of a collection
	MayBeNil  bool // and it may be nil
	Picked    bool // a key that is no constant led here

	doubt   *doubt
	binding *binding
}

// A Phase is the kind of callback that a d was given to.
type Phase uint8

// The phases.
const (
	Applying Phase = iota // also reading, importing and configuring
	Deleting
	Planning    // CustomizeDiff
	Suppressing // a DiffSuppressFunc
	Hashing     // the Set function of a schema, which gets an element and no d
)

// An Origin is where a trace began.
type Origin struct {
	// Export is the exported function or variable at which it began, if it did.
	// An importer may pass other arguments, or add to the resource that it gets.
	Export string
	Test   bool
}

// An Extension is one entry of the options of sdkv2.NewServer.
type Extension struct {
	Name     Text
	Known    []string // the provider's names, if it is certain that Name is not one of them
	Resource *model.Resource
	Nullable []Text
	ForceNew []Text

	// Unwritten reports whether it is certain that sdkv2.Set never writes the
	// top-level name.
	Unwritten func(name string) bool
}

// A Text is a constant string, and where it was written.
type Text struct {
	Value string
	ir.Mark
}

// A machine holds the state of a trace.
type machine struct {
	context
	result Result

	pkg          *ir.Package
	load         func(path string) *ir.Package
	loaded       map[string]bool
	funcs        map[string]*function
	methodsNamed map[string][]*function // those of pkg
	methodsOf    map[string][]*function // by the name of their type
	globals      map[string]*cell
	order        []string // the names of globals, as they were first touched

	clock   int // counts objects, cells and regions, to tell which is older
	fuel    int
	stack   []call
	done    map[call][]value
	numbers map[thing]int
	entered map[string]bool
	reached map[*ir.Node]*binding // the one resource for which a branch was reached, or many

	waiting  []*object // resources whose callbacks are yet to be called
	nested   map[ir.Position]bool
	skipped  []*function // functions of which a call was not followed
	dynamic  map[DynamicCall]bool
	finished []func()
}

// A context is what holds for the code that is being stepped through, and no
// longer once that code has ended.
type context struct {
	origin  Origin
	region  int // when the innermost code that may not run was entered
	doubt   *doubt
	binding *binding // the resource whose callback this is
	inside  *function
}

// Package traces pkg. The function load returns the code of a package that it
// needs, or nil if that has nothing to do with schemas.
func Package(pkg *ir.Package, load func(path string) *ir.Package) *Result {
	m := &machine{
		pkg:     pkg,
		load:    load,
		loaded:  make(map[string]bool),
		funcs:   make(map[string]*function),
		globals: make(map[string]*cell),
		numbers: make(map[thing]int),
		done:    make(map[call][]value),
		entered: make(map[string]bool),
		reached: make(map[*ir.Node]*binding),
		nested:  make(map[ir.Position]bool),
		dynamic: make(map[DynamicCall]bool),

		methodsOf:    make(map[string][]*function),
		methodsNamed: make(map[string][]*function),
	}
	m.install(pkg)

	// The order matters: a function that is reached from a resource has known
	// arguments, and need not be tried with unknown ones.
	m.startAt(func(f *function) bool { return !f.Referenced && !f.TakesData && !f.InTest })
	m.showGlobals()
	m.bindWaiting()
	m.startAt(func(f *function) bool { return !f.Referenced && !f.called })
	m.bindWaiting()
	m.startAt(func(f *function) bool { return f.Exported && !f.started && !f.isCallback && !f.InTest })
	m.bindWaiting()
	m.startAt(func(f *function) bool { return !f.called && !f.TakesData })
	m.bindWaiting()
	m.startAt(func(f *function) bool { return !f.called })
	m.showGlobals()
	m.bindWaiting()
	m.retrySkipped()

	for _, finish := range m.finished {
		finish()
	}
	for _, visit := range m.result.Visits {
		visit.Conditional = visit.Conditional || isConditional(visit.doubt)
		// Any condition may be there to tell the blocks of one resource apart.
		isInside := visit.From.Names != "" || visit.Use.Verb == ir.Assertion
		visit.Doubtful = isInside && visit.Conditional || m.isDoubtful(visit.doubt)
		if visit.isOfEditedPart() {
			visit.Resource = nil
		}
	}
	return &m.result
}

// install makes the code of pkg callable, and initializes its variables.
func (m *machine) install(pkg *ir.Package) {
	m.loaded[pkg.Path] = true
	for _, lowered := range pkg.Funcs {
		f := &function{Func: lowered, pkg: pkg.Path}
		m.funcs[f.Name] = f
		receiver, method, isMethod := strings.Cut(strings.TrimPrefix(f.Name, pkg.Path+"."), ".")
		if !isMethod {
			continue
		}
		typeName := pkg.Path + "." + receiver
		m.methodsOf[typeName] = append(m.methodsOf[typeName], f)
		if pkg == m.pkg {
			m.methodsNamed[method] = append(m.methodsNamed[method], f)
		}
	}
	outer := m.context
	m.context = context{inside: &function{Func: pkg.Init, pkg: pkg.Path}}
	m.fuel += fuelPerResource
	m.run(pkg.Init.Body, &frame{vars: make(map[int]*cell), fn: pkg.Init})
	m.context = outer
}

// startAt calls, with unknown arguments, the functions of the package that pick accepts.
func (m *machine) startAt(pick func(*function) bool) {
	for _, lowered := range m.pkg.Funcs {
		f := m.funcs[lowered.Name]
		if !pick(f) {
			continue
		}
		m.begin(Origin{Test: f.InTest}, nil)
		if f.Exported && !f.InTest {
			m.origin.Export = f.Name
		}
		if f.called {
			m.doubt = always // its real callers may add to what it returns
		}
		m.start(f)
	}
}

func (m *machine) start(f *function) {
	f.started = true
	m.fuel = max(m.fuel, 0) + fuelPerFunction
	for _, result := range m.enter(&closure{function: f}, arguments{open: true}) {
		m.show(result)
	}
}

// retrySkipped calls with unknown arguments each function of which a call was not followed.
func (m *machine) retrySkipped() {
	for i := 0; i < len(m.skipped); i++ {
		m.begin(Origin{}, always)
		m.start(m.skipped[i])
		m.bindWaiting()
	}
}

// showGlobals finds the resources in variables that other code may read. Any
// map or list may be a registry, but a resource on its own may be a template.
func (m *machine) showGlobals() {
	for _, name := range m.pkg.Exposed {
		if global := m.globals[name]; global != nil {
			m.begin(Origin{Export: name}, nil)
			m.show(global.value)
		}
	}
	for _, name := range m.order {
		m.begin(Origin{Export: name}, nil)
		for _, registry := range m.globals[name].value.objects() {
			if registry.typeName == "" {
				m.showResources(registry)
			}
		}
	}
}

// begin enters the context of a call that no traced code makes.
func (m *machine) begin(origin Origin, d *doubt) {
	m.context = context{origin: origin, region: m.tick(), doubt: d, inside: &function{Func: new(ir.Func), pkg: m.pkg.Path}}
}

func (m *machine) tick() int {
	m.clock++
	return m.clock
}
