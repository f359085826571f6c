package trace

import (
	"slices"

	"github.com/tfvalue/tfvalue/vet/internal/ir"
	"github.com/tfvalue/tfvalue/vet/internal/model"
)

// A value lists all that an expression may be. It is never changed in place.
type value []thing

// A thing is one possibility: a token, a text, a literal, an *object, a
// *closure, a *data, a part, a view, an *option or a goType. All are comparable.
type thing interface{ isThing() }

// A token is a thing with no content.
type token uint8

const (
	unknownToken token = iota
	zeroToken          // nil, or the zero of any type
	eitherToken        // a condition that goes both ways in practice, such as d.HasChange
	strayToken         // the Schema map of a resource that was not identified
	absentToken        // what is read for a key that the schema lacks, and all that is made from that
	nonZeroToken       // a validation function that refuses zero
)

var (
	unknown = value{unknownToken}
	zero    = value{zeroToken}
	absent  = value{absentToken}
	either  = value{eitherToken}
	yes     = value{literal("true")}
	no      = value{literal("false")}
)

// A text is a string. A guessed one has 0 in place of an index that varies.
type text struct {
	string
	mark       *ir.Mark
	guessed    bool
	stored     *ir.Use // that put it in the map from which a range has taken it
	takenUnder *doubt  // in that range
}

// A literal is a bool or a number, as Go writes it.
type literal string

// A data is a d.
type data struct {
	binding *binding
	phase   Phase
}

// A view is a value.Value, a tfvalue.Block or a raw cty.Value of some part of a
// d, or an Optional or a Change of one. With many, it is a slice of Blocks.
type view struct {
	data  *data
	place model.Place
	many  bool
}

// A goType is a type argument.
type goType struct{ *ir.Type }

func (token) isThing()    {}
func (text) isThing()     {}
func (literal) isThing()  {}
func (*object) isThing()  {}
func (*closure) isThing() {}
func (*data) isThing()    {}
func (view) isThing()     {}
func (part) isThing()     {}
func (goType) isThing()   {}

// Past this many constants a value is as good as unknown.
const mostConstants = 16

func join(a, b value) value {
	out := slices.Clip(a)
	for _, t := range b {
		if isConstant(t) && len(out) >= mostConstants {
			t = unknownToken
		}
		if !slices.Contains(out, t) {
			out = append(out, t)
		}
	}
	return out
}

func isConstant(t thing) bool {
	switch t.(type) {
	case text, literal:
		return true
	}
	return false
}

func isUnknown(t thing) bool {
	_, isToken := t.(token)
	return isToken && t != zeroToken
}

func (v value) hasUnknown() bool { return slices.ContainsFunc(v, isUnknown) }

func (v value) isZero() bool { return len(v) == 1 && v[0] == zeroToken }

func (v value) objects() []*object {
	var objects []*object
	for _, t := range v {
		if o, ok := t.(*object); ok {
			objects = append(objects, o)
		}
	}
	return objects
}

// text returns the one string that v is.
func (v value) text() (text, bool) {
	if v.isZero() {
		return text{}, true
	}
	if len(v) != 1 {
		return text{}, false
	}
	t, ok := v[0].(text)
	return t, ok
}

// A truth is what is known of a condition.
type truth uint8

const (
	isFalse truth = iota
	isTrue
	isEither  // both happen
	isUnclear // one of them may never happen
)

func (v value) truth() truth {
	if len(v) == 1 {
		switch v[0] {
		case yes[0]:
			return isTrue
		case no[0], zeroToken:
			return isFalse
		case eitherToken:
			return isEither
		}
	}
	return isUnclear
}

func (t truth) value() value {
	return [...]value{no, yes, either, unknown}[t]
}

func (t truth) not() truth {
	return [...]truth{isTrue, isFalse, isEither, isUnclear}[t]
}

func (t truth) and(u truth) truth {
	if t == isFalse || u == isFalse {
		return isFalse
	}
	return max(t, u)
}

func truthOf(b bool) truth {
	if b {
		return isTrue
	}
	return isFalse
}

func equal(a, b value) truth {
	if len(a) != 1 || len(b) != 1 || a.hasUnknown() || b.hasUnknown() {
		return isUnclear
	}
	x, y := a[0], b[0]
	if y == zeroToken {
		x, y = y, x
	}
	if x == zeroToken {
		// The zero of a string is "", but a nil interface differs from one that holds "".
		if isZeroConstant(y) {
			return isUnclear
		}
		return truthOf(y == zeroToken)
	}
	left, leftIsText := x.(text)
	right, rightIsText := y.(text)
	if leftIsText && rightIsText && !left.guessed && !right.guessed {
		return truthOf(left.string == right.string)
	}
	if !leftIsText && !rightIsText && isConstant(x) && isConstant(y) {
		return truthOf(x == y)
	}
	return isUnclear
}

func isZeroConstant(t thing) bool {
	s, isText := t.(text)
	return isText && s.string == "" || t == literal("0") || t == no[0]
}
