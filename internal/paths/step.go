package paths

import (
	"strconv"
	"strings"

	"github.com/zclconf/go-cty/cty"
)

// A Step is one level of a resolved path. The zero Step is some element of a
// set: elements have no address, and their content must stay out of messages.
type Step struct {
	kind  stepKind
	name  string
	index int
}

type stepKind uint8

const (
	elementStep stepKind = iota
	attrStep
	keyStep
	indexStep
)

// Attr is the step to an attribute of an object.
func Attr(name string) Step { return Step{kind: attrStep, name: name} }

// Key is the step to an element of a map.
func Key(key string) Step { return Step{kind: keyStep, name: key} }

// Index is the step to an element of a list or tuple.
func Index(i int) Step { return Step{kind: indexStep, index: i} }

// Format writes steps in the notation that Next reads, with * for an element
// of a set.
func Format(steps ...Step) string {
	if len(steps) == 1 && isBare(steps[0].name) {
		return steps[0].name
	}
	var b strings.Builder
	for i, s := range steps {
		text := s.name
		switch {
		case s.kind == elementStep:
			text = "*"
		case s.kind == indexStep:
			text = strconv.Itoa(s.index)
		case !isBare(text):
			b.WriteString("[" + strconv.Quote(text) + "]")
			continue
		}
		if i > 0 {
			b.WriteByte('.')
		}
		b.WriteString(text)
	}
	return b.String()
}

// isBare reports whether name can be written without quotes.
func isBare(name string) bool {
	for _, c := range []byte(name) {
		isLetter := 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z'
		isDigit := '0' <= c && c <= '9'
		if !isLetter && !isDigit && c != '_' && c != '-' {
			return false
		}
	}
	return name != ""
}

func toCty(steps []Step) cty.Path {
	var path cty.Path
	for _, s := range steps {
		switch s.kind {
		case attrStep:
			path = append(path, cty.GetAttrStep{Name: s.name})
		case keyStep:
			path = append(path, cty.IndexStep{Key: cty.StringVal(s.name)})
		case indexStep:
			path = append(path, cty.IndexStep{Key: cty.NumberIntVal(int64(s.index))})
		default:
			return path
		}
	}
	return path
}
