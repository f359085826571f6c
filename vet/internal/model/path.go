package model

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/agext/levenshtein"
)

// A Place is where a path leads.
type Place struct {
	Attr  *Attr
	Names string // the path with no indexes or keys, as an Extension writes it

	// Each of these holds if it does for any step of the path.
	Maybe, Native, WriteOnly, Suppressed, HasStateFunc, InSet, InMap bool

	IsCount  bool
	Unproven bool // it leads through a part of the schema that is not known
}

// A Fault is why a path leads nowhere.
type Fault struct {
	Reason  string
	Missing string // the name that is not in its block, if that is the reason
	Nearest string // the name there that is most like it, if any is
}

// Root returns the place of a whole resource.
func Root(schema *Attr) Place { return Place{Attr: schema} }

// FollowSDK follows a key as d.Get does.
func (p Place) FollowSDK(key string) (Place, *Fault) {
	if key == "" {
		return p, nil
	}
	for step := range strings.SplitSeq(key, ".") {
		var fault *Fault
		switch kind := p.Attr.Kind; {
		case kind == Map:
			// What d.Get finds in a map depends on more than the schema.
			p.Attr, p.InMap = new(Attr), true
			return p, nil
		case kind == Set && isIndex(strings.TrimPrefix(step, "~")):
			p.Attr, p.InSet = p.Attr.Elem, true
		case step == "%" && (kind == List || kind == Set):
			p.Attr = new(Attr)
		default:
			p, fault = p.step(step, false)
		}
		if fault != nil {
			return p, fault
		}
	}
	return p, nil
}

// Follow follows a path as tfvalue does.
func (p Place) Follow(path string) (Place, *Fault) {
	for first := true; path != ""; first = false {
		step, quoted, rest, ok := nextStep(path, first)
		if key, dotted := strings.CutPrefix(path, "."); dotted && p.Attr.Kind == Map && !p.Attr.HoldsBlocks() {
			step, rest, ok = key, "", true // tags.app.example.com/name
		}
		if !ok {
			return p, &Fault{Reason: `it is malformed; write it like rule.0.port or tags["a.b"]`}
		}
		var fault *Fault
		p, fault = p.step(step, quoted)
		if fault != nil {
			return p, fault
		}
		path = rest
	}
	return p, nil
}

// Name follows one name of a block. A list or a set of blocks stands for its element.
func (p Place) Name(name string) (Place, *Fault) {
	p = p.Block()
	if p.Attr.Kind == List || p.Attr.Kind == Set {
		p.Attr = p.Attr.Elem
	}
	return p.step(name, true)
}

// Block returns the place of the blocks that p holds, or p if it holds none.
func (p Place) Block() Place {
	if elem := p.Attr.Elem; elem != nil && (elem.Kind == Object || elem.Kind == Unknown) {
		p.InSet = p.InSet || p.Attr.Kind == Set
		p.Attr = elem
	}
	return p
}

func (p Place) step(step string, quoted bool) (Place, *Fault) {
	here := p.Attr
	switch {
	case here.Kind == Unknown:
		p.Unproven = true
	case here.Kind == Object:
		return p.attribute(step)
	case here.Kind.IsScalar():
		return p, &Fault{Reason: fmt.Sprintf("%q is a %s, and has nothing inside it", p.Names, here.Kind)}
	case !quoted && (step == "#" || step == "%"):
		p.Attr, p.IsCount = &Attr{Kind: Int}, true
		p.InSet, p.InMap = p.InSet || here.Kind == Set, p.InMap || here.Kind == Map
	case here.Kind == Map:
		p.Attr, p.InMap = here.Elem, true
	case here.Kind == Set:
		return p, &Fault{Reason: fmt.Sprintf("%q is a set, which has no indexes; range over its elements", p.Names)}
	case quoted || !isIndex(step):
		return p, &Fault{Reason: fmt.Sprintf("%q is a list; put an index after it, such as 0", p.Names)}
	default:
		p.Attr = here.Elem
	}
	return p, nil
}

func (p Place) attribute(name string) (Place, *Fault) {
	block := p.Attr
	attr := block.Attrs[name]
	if attr == nil && !block.Open {
		fault := &Fault{Missing: name, Nearest: Nearest(name, slices.Sorted(maps.Keys(block.Attrs)))}
		fault.Reason = "add it to the schema, or remove this use"
		if fault.Nearest != "" {
			fault.Reason = fmt.Sprintf("did you mean %q?", fault.Nearest)
		}
		return p, fault
	}
	if attr == nil {
		attr, p.Unproven = new(Attr), true
	}
	p.Attr, p.Names = attr, strings.TrimPrefix(p.Names+"."+name, ".")
	p.Maybe, p.Native, p.WriteOnly = p.Maybe || attr.Maybe, p.Native || attr.Native, p.WriteOnly || attr.WriteOnly
	p.Suppressed, p.HasStateFunc = p.Suppressed || attr.Suppressed, p.HasStateFunc || attr.HasStateFunc
	return p, nil
}

// Nearest returns the candidate that needs the fewest edits to become name,
// if that is no more than a third of it, or two letters.
func Nearest(name string, candidates []string) string {
	best, limit := "", min(max(2, len(name)/3), len(name)/2)
	for _, candidate := range candidates {
		distance := levenshtein.Distance(strings.ToLower(name), strings.ToLower(candidate), nil)
		if distance <= limit {
			best, limit = candidate, distance-1
		}
	}
	return best
}

func isIndex(step string) bool {
	return step != "" && strings.Trim(step, "0123456789") == ""
}

// nextStep splits off the first step of path: name, .name, [0] or ["key"].
func nextStep(path string, first bool) (step string, quoted bool, rest string, ok bool) {
	if inner, bracketed := strings.CutPrefix(path, "["); bracketed {
		if !strings.HasPrefix(inner, `"`) {
			step, rest, ok = strings.Cut(inner, "]")
			return step, false, rest, ok && isIndex(step)
		}
		text, err := strconv.QuotedPrefix(inner)
		if err != nil {
			return "", false, "", false
		}
		step, _ = strconv.Unquote(text) // QuotedPrefix has checked it
		rest, ok = strings.CutPrefix(inner[len(text):], "]")
		return step, true, rest, ok
	}
	path, dotted := strings.CutPrefix(path, ".")
	end := strings.IndexAny(path+".", ".[")
	return path[:end], false, path[end:], end > 0 && dotted != first
}
