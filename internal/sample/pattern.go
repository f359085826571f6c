package sample

import (
	"github.com/tfvalue/tfvalue/internal/shape"
	"github.com/tfvalue/tfvalue/internal/tree"
)

// appendPattern appends where the two sides of an unchanged value have null, a zero or something
// else. It is not ok if one value could not follow another.
func appendPattern(pattern []byte, p Pair) (_ []byte, ok bool) {
	pattern = append(pattern, mark(p.Prior), mark(p.Proposed))
	if p.Prior.Kind() == shape.Set && p.Len() > 0 {
		// Its elements have no position by which to follow the sample's, so it must come back whole.
		if !p.Prior.Shape().Elem.Kind.IsPrimitive() {
			return nil, false
		}
		p.Proposed = p.Prior
	}
	for i := range p.Len() {
		if pattern, ok = appendPattern(pattern, p.Child(i)); !ok {
			return nil, false
		}
	}
	return append(pattern, ')'), true
}

const nullMark, zeroMark, valueMark = 'n', 'z', 'v'

func mark(v tree.Value) byte {
	switch {
	case v.State() == tree.Null:
		return nullMark
	case v.IsZero():
		return zeroMark
	}
	return valueMark
}

// follow returns what would be planned for hidden, given the answer for a sample of the same pattern.
func follow(answer tree.Value, sample, hidden Pair) (_ tree.Value, ok bool) {
	hasPositions := answer.State() == tree.Known && (answer.Kind() == shape.Object || answer.Kind() == shape.List)
	switch {
	case tree.Equal(answer, sample.Proposed):
		return hidden.Proposed, true
	case tree.Equal(answer, sample.Prior):
		return hidden.Prior, true
	case mark(sample.Prior) != valueMark && mark(sample.Proposed) != valueMark:
		return answer, true
	case !hasPositions || answer.Len() != sample.Len():
		return answer, false
	}
	ok = true
	followed := tree.Rebuild(answer, func(i int, child tree.Value) tree.Value {
		child, follows := follow(child, sample.Child(i), hidden.Child(i))
		ok = ok && follows
		return child
	})
	return followed, ok
}
