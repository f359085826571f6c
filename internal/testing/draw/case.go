package draw

import (
	"fmt"
	"strings"
)

// A Case is a resource's schema, and what happens to one instance of it. The first
// step is an apply.
type Case struct {
	Seed   int
	Schema Schema
	Steps  []Step
}

// A Step is one command, or a change behind Terraform's back.
type Step struct {
	Op Op

	// Config is the configuration of an Apply. In a Drift it has only the fields
	// that change, and what the API comes to hold for them.
	Config Expr

	// Ignore has the paths of ignore_changes, such as {"a", "0", "b"}. An empty
	// path stands for all.
	Ignore [][]string

	NoRefresh bool // -refresh=false
	Failure   Failure
	Partial   bool // a failed Update calls d.Partial(true)
	Plain     bool // the release with no Extension takes the step: see Schema.Plain
}

// An Op is what a Step does.
type Op int

// The ops.
const (
	Apply Op = iota
	Drift
	Refresh
	Import // in place of the state
)

// A Failure says when Create or Update fails.
type Failure int

// The failures.
const (
	NoFailure  Failure = iota
	FailsEarly         // before it sends anything
	FailsLate          // after it has sent the request and written the answer
)

// An Expr is a configured value. It has a meaning only beside its Field, which
// says whether its items are elements, blocks or attributes. The zero Expr is
// empty, and an attribute that is not among the items is left out.
type Expr struct {
	Key     string // in a map, a block or an object
	Literal string // HCL, for a scalar, a dynamic value or null
	Items   []Expr
	Unknown bool // until the apply
}

// Item returns the item with a key.
func (e Expr) Item(key string) (Expr, bool) {
	for _, item := range e.Items {
		if item.Key == key {
			return item, true
		}
	}
	return Expr{}, false
}

// SchemaAt returns the schema of the release that takes a step.
func (c Case) SchemaAt(step Step) Schema {
	if step.Plain {
		return c.Schema.Plain()
	}
	return c.Schema
}

// String writes each step by the whole schema, so that it hides nothing that a
// later step might use.
func (c Case) String() string {
	lines := []string{"schema " + c.Schema.String()}
	for i, step := range c.Steps {
		lines = append(lines, fmt.Sprintf("%d. %s", i+1, c.Schema.describeStep(step)))
	}
	return strings.Join(lines, "\n")
}

func (s Schema) describeStep(step Step) string {
	text := [...]string{"apply", "drift", "refresh", "import"}[step.Op]
	if step.Plain {
		text += " (no Extension)"
	}
	if step.NoRefresh {
		text += " -refresh=false"
	}
	text += [...]string{"", " (fails early)", " (fails late)"}[step.Failure]
	if step.Partial {
		text += " (Partial)"
	}
	switch step.Op {
	case Apply:
		text += ": " + oneLine(s.Source(step))
	case Drift:
		for _, item := range step.Config.Items {
			if f, ok := s.Field(item.Key); ok {
				text += fmt.Sprintf(": %s = %s", f.Name, f.expression(item, true))
			}
		}
	}
	return text
}

func oneLine(source string) string {
	return strings.NewReplacer("{\n}", "{}", "{\n", "{ ", "\n}", " }", "\n", "; ").Replace(strings.TrimSpace(source))
}
