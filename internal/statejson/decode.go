// Package statejson reads the JSON in which Terraform stores a resource.
//
// The schema may have changed since, so an attribute that has left it is dropped, and one
// that is new is null. The limits are those of package msgpack, and no error quotes a value.
package statejson

import (
	"bytes"
	"encoding/json/jsontext"
	"errors"
	"fmt"
	"io"
	"math"
	"strings"

	"github.com/tfvalue/tfvalue/internal/number"
	"github.com/tfvalue/tfvalue/internal/paths"
	"github.com/tfvalue/tfvalue/internal/shape"
	"github.com/tfvalue/tfvalue/internal/tree"
)

var (
	errSyntax   = errors.New("the state is not well-formed JSON")
	errTooLarge = fmt.Errorf("%w: more than 2 GiB of data", paths.ErrRange)
)

// Decode reads a state in which each value has the type that s gives it. parseNumber gets
// the text of every number, also in an attribute that is dropped.
func Decode(data []byte, s *shape.Shape, parseNumber func(string) (number.Number, error)) (tree.Value, error) {
	return rules{parseNumber: parseNumber}.decode(data, s, 0)
}

// Convert is Decode for a state whose types may have changed too. It converts primitives as
// Terraform does, and reads what was dynamic as static, and the reverse. Numbers are exact.
func Convert(data []byte, s *shape.Shape) (tree.Value, error) {
	return rules{parseNumber: number.Parse, converts: true}.decode(data, s, 0)
}

type rules struct {
	parseNumber func(string) (number.Number, error)
	converts    bool
}

type decoder struct {
	rules
	tokens *jsontext.Decoder
	text   string // the input, to which the tree's strings refer
	tree   *tree.Builder
	slots  []int // the elements of the collections that are open
}

// decode reads one value that fills data, and lies so deep in the state.
func (r rules) decode(data []byte, s *shape.Shape, depth int) (tree.Value, error) {
	switch {
	case len(data) > math.MaxInt32:
		return tree.Value{}, errTooLarge
	case depth+s.Depth > shape.MaxDepth:
		return tree.Value{}, shape.ErrDepth
	}
	// The tree finds a repeated name at no cost.
	d := decoder{rules: r, text: string(data), tokens: jsontext.NewDecoder(bytes.NewBuffer(data), jsontext.AllowDuplicateNames(true))}
	d.tree = tree.NewBuilder(d.text)
	s, err := d.asDeclared(0, s, depth)
	if _, end := d.tokens.ReadToken(); err == nil && end != io.EOF {
		err = errSyntax
	}
	if err != nil {
		d.tree.Discard()
		return tree.Value{}, err
	}
	return d.tree.Finish(s), nil
}

// value fills a slot, and returns the shape of the value: s, with what was dynamic in it resolved.
func (d *decoder) value(slot int, s *shape.Shape, depth int) (*shape.Shape, error) {
	if d.converts && s.Kind != shape.Dynamic && d.mayBeWrapper() {
		return d.whole(slot, s, depth, d.onceDynamic)
	}
	return d.asDeclared(slot, s, depth)
}

func (d *decoder) asDeclared(slot int, s *shape.Shape, depth int) (*shape.Shape, error) {
	switch next := d.tokens.PeekKind(); {
	case next != jsontext.KindNull && s.Kind == shape.Dynamic:
		return d.whole(slot, s, depth, d.dynamic)
	case next == jsontext.KindBeginObject && s.Kind == shape.Object:
		return d.object(slot, s, depth+1)
	case next == jsontext.KindBeginObject && s.Kind == shape.Map, next == jsontext.KindBeginArray && s.Kind.IsSequence():
		if d.converts && s.HasDynamic && s.Elem != nil {
			return d.whole(slot, s, depth, d.unified)
		}
		return d.collection(slot, s, depth+1)
	case next == jsontext.KindBeginObject:
		return nil, paths.WrongType(s.Kind, shape.Object)
	case next == jsontext.KindBeginArray:
		return nil, paths.WrongType(s.Kind, shape.List)
	}
	return s, d.primitive(slot, s.Kind)
}

// next reads a whole value, and returns its text.
func (d *decoder) next() (string, error) {
	raw, err := d.tokens.ReadValue()
	if err != nil {
		return "", errSyntax
	}
	end := int(d.tokens.InputOffset())
	return d.text[end-len(raw) : end], nil
}

// delimiter reads a bracket or a brace that has been seen.
func (d *decoder) delimiter() error {
	if _, err := d.tokens.ReadToken(); err != nil {
		return errSyntax
	}
	return nil
}

func (d *decoder) isAtEnd() bool {
	next := d.tokens.PeekKind()
	return next == jsontext.KindEndObject || next == jsontext.KindEndArray
}

// unquoted takes a string that the tokenizer has accepted.
func unquoted(literal string) string {
	if !strings.Contains(literal, `\`) {
		return literal[1 : len(literal)-1]
	}
	text, _ := jsontext.AppendUnquote(nil, literal)
	return string(text)
}

func (d *decoder) primitive(slot int, want shape.Kind) error {
	literal, err := d.next()
	if err != nil {
		return err
	}
	have, text := shape.Number, literal
	switch literal[0] {
	case 'n':
		d.tree.Null(slot)
		return nil
	case 't', 'f':
		have = shape.Bool
	case '"':
		have, text = shape.String, unquoted(literal)
	}
	switch fits := have == want || d.converts && (have == shape.String || want == shape.String); {
	case fits && want == shape.String && len(text) == len(literal)-2:
		end := int(d.tokens.InputOffset()) - 1
		d.tree.Span(slot, end-len(text), end)
	case fits && want == shape.String:
		d.tree.String(slot, text)
	case fits && want == shape.Bool && (text == "true" || text == "1"):
		d.tree.Bits(slot, number.Int, 1)
	case fits && want == shape.Bool && (text == "false" || text == "0"):
		d.tree.Bits(slot, number.Int, 0)
	case fits && want == shape.Number:
		n, err := d.parseNumber(text)
		d.tree.Number(slot, n)
		return err
	default:
		return paths.WrongType(want, have)
	}
	return nil
}

func (d *decoder) object(slot int, s *shape.Shape, depth int) (*shape.Shape, error) {
	if err := d.delimiter(); err != nil {
		return nil, err
	}
	first := d.tree.Open(slot, shape.Object, len(s.Fields))
	resolver := shape.Resolver{Declared: s}
	for !d.isAtEnd() {
		name, err := d.next()
		if err != nil {
			return nil, err
		}
		i, isDeclared := s.Find(unquoted(name))
		if !isDeclared {
			if err := d.drop(depth); err != nil {
				return nil, err
			}
			continue
		}
		if d.tree.IsSet(first + i) {
			return nil, paths.At(tree.ErrRepeated, s.Step(i))
		}
		child, err := d.value(first+i, s.Fields[i], depth)
		if err == nil && s.HasDynamic {
			err = resolver.Add(i, child, true)
		}
		if err != nil {
			return nil, paths.At(err, s.Step(i))
		}
	}
	return resolver.Shape(), d.delimiter()
}

// drop passes over a value.
func (d *decoder) drop(depth int) error {
	for outside := d.tokens.StackDepth(); ; {
		token, err := d.tokens.ReadToken()
		switch {
		case err != nil:
			return errSyntax
		case depth+d.tokens.StackDepth()-outside > shape.MaxDepth:
			return shape.ErrDepth
		case token.Kind() == jsontext.KindNumber && !d.converts:
			_, err = d.parseNumber(token.String())
		}
		if err != nil || d.tokens.StackDepth() == outside {
			return err
		}
	}
}

func (d *decoder) collection(slot int, s *shape.Shape, depth int) (*shape.Shape, error) {
	if err := d.delimiter(); err != nil {
		return nil, err
	}
	resolver := shape.Resolver{Declared: s}
	outer, n := len(d.slots), 0
	for ; !d.isAtEnd(); n++ {
		if s.Kind == shape.Tuple && n == len(s.Fields) {
			return nil, fmt.Errorf("%w: a tuple has more than its %d elements", paths.ErrType, n)
		}
		step := s.Step(n)
		if s.Kind == shape.Map {
			key := d.newSlot()
			if err := d.primitive(key, shape.String); err != nil {
				return nil, err
			}
			step = paths.Key(d.tree.Key(key))
		}
		at := d.newSlot()
		child, err := d.value(at, s.Child(n), depth)
		if err == nil && s.HasDynamic {
			err = resolver.Add(n, child, d.tree.IsKnown(at))
		}
		if err != nil {
			return nil, paths.At(err, step)
		}
	}
	if s.Kind == shape.Tuple && n < len(s.Fields) {
		return nil, s.WrongLength(n)
	}
	d.tree.Gather(slot, n, d.slots[outer:])
	d.slots, s = d.slots[:outer], resolver.Shape()
	if err := d.tree.Close(slot, s); err != nil {
		return nil, err
	}
	return s, d.delimiter()
}

func (d *decoder) newSlot() int {
	slot := d.tree.Slot()
	d.slots = append(d.slots, slot)
	return slot
}
