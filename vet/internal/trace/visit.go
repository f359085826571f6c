package trace

import (
	"slices"
	"strings"

	"github.com/tfvalue/tfvalue/vet/internal/ir"
	"github.com/tfvalue/tfvalue/vet/internal/model"
)

// use records the visits of a call that names attributes, and returns its results.
func (m *machine) use(n *ir.Node, c *closure, args arguments) []value {
	if strings.HasPrefix(c.name, ir.CustomDiff+".") {
		return []value{m.customDiff(n, c.name, args)}
	}
	var result value
	for _, use := range n.Uses {
		subject := nth(c.receiver, 0)
		if use.Subject > 0 {
			subject = args.at(use.Subject - 1)
		}
		options, optionsKnown := optionsOf(use, args)
		if !optionsKnown {
			m.lose(subject)
			subject = unknown
		}
		for _, key := range keys(use, args) {
			result = join(result, m.visit(Visit{Use: use, Type: args.caller.resolve(use.Type), Options: options}, subject, key))
		}
	}
	switch use := n.Uses[0]; {
	case use.Verb == ir.Write && !use.Ours:
		m.visitWritten(result, args.at(use.Written-1), false, 0)
	case use.Verb == ir.ReadOk && result.hasUnknown():
		return []value{result, unknown} // this is how shared code asks whether the key exists
	case use.Verb == ir.ReadOk:
		return []value{result, either}
	case use.Call == "GetChange" || use.Call == "tfvalue.GetSetChange":
		return []value{result, result}
	case use.Verb != ir.Mention && !isWrite(use):
		return []value{result}
	}
	return nil
}

// keys returns each path that the use is given.
func keys(use *ir.Use, args arguments) []value {
	if use.Key == 0 {
		return []value{zero}
	}
	key := args.at(use.Key - 1)
	if !args.spread || use.Key != len(args.values) {
		return []value{key}
	}
	entries, rest := elements(key)
	var all []value
	for _, e := range entries {
		if !e.maybe {
			all = append(all, e.value)
		}
	}
	if rest != nil || len(all) < len(entries) {
		all = append(all, unknown)
	}
	return all
}

// visit records a use of key in each thing that subject may be, as a copy of
// the pattern. It returns what the use reads or writes or, for a test, its outcome.
func (m *machine) visit(pattern Visit, subject, key value) value {
	path, known := key.text()
	pattern.Key, pattern.KeyKnown, pattern.Origin, pattern.doubt = path.string, known, m.origin, m.doubt
	if path.stored != nil && pattern.Use.Verb == ir.Write && !pattern.Use.InBlock {
		// In for k, v := range flat { d.Set(k, v) }, the slip is where flat was filled.
		use := *pattern.Use
		use.Pos, use.Silenced = path.stored.Pos, use.Silenced || path.stored.Silenced
		use.Constant = m.doubt == path.takenUnder // no condition has picked it since
		pattern.Use = &use
	}
	var result value
	for _, t := range subject {
		if t == absentToken {
			result = join(result, absent)
		}
		if t == zeroToken || t == absentToken {
			continue
		}
		v := new(pattern)
		if !v.Use.InTest {
			m.result.Visits = append(m.result.Visits, v)
		}
		d := v.locate(t)
		if d == nil {
			m.noteStray(v)
			result = join(result, unknown)
			continue
		}
		v.Resource, v.Phase, v.binding = d.binding.Resource, d.phase, d.binding
		if d.binding.isScratch {
			v.doubt = always
		}
		if place, fault := v.Place(); v.isConverted() && v.KeyKnown && fault == nil {
			v.Fit = v.Options.Check(v.Type, place.Attr, place.Names)
		}
		switch v.Use.Call {
		case "SetNewComputed", "Clear", "customdiff.ComputedIf":
			v.Resource.Replanned = append(v.Resource.Replanned, v.Key)
		}
		switch {
		case v.Use.Ours && isWrite(v.Use):
			d.binding.noteWrite(v)
		case isWrite(v.Use) && d.binding.isDataSource:
			d.noteRead(v) // what it writes is an output, though Optional
		case !isWrite(v.Use) && v.Use.Verb != ir.Assertion:
			d.noteRead(v)
		}
		result = join(result, outcome(v, d))
	}
	return result
}

// noteStray notes what a use may do to the current resource, if its subject is not known.
func (m *machine) noteStray(v *Visit) {
	switch {
	case m.binding == nil || v.Use.Verb == ir.Assertion:
	case isWrite(v.Use):
		m.binding.writesUnseen = m.binding.writesUnseen || v.Use.Ours
	case v.KeyKnown && v.Key != "":
		m.binding.reads.noteNames(v.Key)
	case !v.Use.Loose:
		m.binding.reads.all[""] = true
	}
}

// locate sets where the key of v starts in t, and returns the d that t belongs to, if any.
func (v *Visit) locate(t thing) *data {
	takesPart := v.Use.InBlock || v.Use.Verb == ir.Assertion
	v.Picked = !v.Use.Constant && (v.Use.Key > 0 || v.Use.InBlock)
	switch t := t.(type) {
	case *data:
		if takesPart {
			return nil
		}
		v.From = model.Root(t.binding.Schema)
		if v.Use.Ours {
			v.From = model.Root(t.binding.View)
		}
		return t
	case view:
		if takesPart {
			return nil
		}
		v.From = t.place
		return t.data
	case part:
		if !takesPart || v.Use.InBlock && t.place.Attr.Kind != model.Object {
			return nil
		}
		v.From, v.Picked = t.place, v.Picked || t.picked && !v.Use.InBlock
		v.Listed, v.IsElement, v.MayBeNil = t.listed, t.isElement, t.mayBeNil
		return t.data
	}
	return nil
}

// Place returns where the key of the visit leads.
func (v *Visit) Place() (model.Place, *model.Fault) {
	switch {
	case v.Use.InBlock:
		return v.From.Name(v.Key)
	case v.Use.Ours:
		return v.From.Follow(v.Key)
	}
	return v.From.FollowSDK(v.Key)
}

func outcome(v *Visit, d *data) value {
	if !v.KeyKnown {
		return unknown
	}
	place, fault := v.Place()
	switch {
	case fault != nil:
		return absent // as a test, this is how shared code asks whether the key exists
	case v.Use.Verb == ir.Test:
		return either
	case v.Use.Verb == ir.Descend:
		return value{view{data: d, place: place}}
	case !v.Use.Ours:
		return value{part{data: d, place: place, picked: v.Picked}}
	case v.Use.Verb != ir.Front:
	case v.Type.Kind == ir.TFBlock:
		return value{view{data: d, place: place.Block()}}
	case v.Type.Elem != nil && v.Type.Elem.Kind == ir.TFBlock:
		return value{view{data: d, place: place.Block(), many: true}}
	}
	return unknown
}

func isWrite(use *ir.Use) bool {
	return use.Verb == ir.Write || use.Verb == ir.WriteAll
}

func (b *binding) noteWrite(v *Visit) {
	switch {
	case v.Phase == Planning:
	case v.Use.Verb == ir.Write && v.KeyKnown:
		b.written[v.Key] = true
	case v.Fit != nil && !slices.Contains(v.Fit.Whole, ""):
		for path := range v.Fit.Fields {
			b.written[path] = true
		}
	default:
		b.writesUnseen = true
	}
}

// isConverted reports whether the use goes by the rules of package convert.
func (v *Visit) isConverted() bool { return v.Use.Ours && (v.Use.Verb == ir.Read || isWrite(v.Use)) }
