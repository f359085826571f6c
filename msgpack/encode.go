package msgpack

import (
	"bytes"
	"fmt"
	"sync"

	vmsgpack "github.com/vmihailenco/msgpack/v5"

	"github.com/tfvalue/tfvalue/internal/number"
	"github.com/tfvalue/tfvalue/internal/paths"
	"github.com/tfvalue/tfvalue/internal/shape"
	"github.com/tfvalue/tfvalue/internal/tree"
	"github.com/tfvalue/tfvalue/internal/wire"
)

var errMarked = fmt.Errorf("%w: the value has cty marks, which the wire cannot carry; unmark it first", paths.ErrType)

// An encoder walks a value, and leaves each token to the msgpack library.
type encoder struct {
	out    bytes.Buffer
	tokens *vmsgpack.Encoder // writes to out
}

var encoders = sync.Pool{New: func() any {
	e := new(encoder)
	e.tokens = vmsgpack.NewEncoder(&e.out)
	return e
}}

// value writes v where s, which accepts its shape, is declared.
func (e *encoder) value(v tree.Value, s *shape.Shape, depth int) error {
	if !v.IsFlat() {
		if v.IsMarked() {
			return errMarked
		}
		v = v.Flat()
		if err := v.Err(); err != nil {
			return err
		}
	}
	if s.Kind == shape.Dynamic && v.Kind() != shape.Dynamic {
		s = v.Shape()
		if err := e.dynamicType(s, depth); err != nil {
			return err
		}
	}
	switch v.State() {
	case tree.Null:
		return e.tokens.EncodeNil()
	case tree.Unknown:
		return e.unknown(v, s, depth)
	}
	switch s.Kind {
	case shape.String:
		return e.tokens.EncodeString(v.Text())
	case shape.Number:
		return e.number(v.Number())
	case shape.Bool:
		return e.tokens.EncodeBool(v.Bool())
	}
	return e.container(v, s, depth+1)
}

// dynamicType opens the pair of a type and a value.
func (e *encoder) dynamicType(s *shape.Shape, depth int) error {
	if err := checkEncodable(s, depth); err != nil {
		return err
	}
	if err := e.tokens.EncodeArrayLen(2); err != nil {
		return err
	}
	return e.tokens.EncodeBytes(s.JSON())
}

func (e *encoder) number(n number.Number) error {
	switch n.Form {
	case number.Int:
		return e.tokens.EncodeInt(int64(n.Bits))
	case number.Float:
		return e.tokens.EncodeFloat64(n.Nearest())
	}
	return e.tokens.EncodeString(n.Text)
}

func (e *encoder) container(v tree.Value, s *shape.Shape, depth int) (err error) {
	n := v.Len()
	if s.Kind.IsMapping() {
		err = e.tokens.EncodeMapLen(n)
	} else {
		err = e.tokens.EncodeArrayLen(n)
	}
	if err != nil {
		return err
	}
	for i := range n {
		switch s.Kind {
		case shape.Object:
			e.out.WriteString(s.Keys[i]) // encoded once for the type
		case shape.Map:
			err = e.tokens.EncodeString(v.Key(i))
		}
		if err == nil {
			err = e.value(v.Child(i), s.Child(i), depth)
		}
		if err != nil {
			return paths.At(err, v.Step(i))
		}
	}
	return nil
}

// unknown passes refinements through cty, so that we write none that it would
// refuse. They may pin the value down altogether.
func (e *encoder) unknown(v tree.Value, s *shape.Shape, depth int) error {
	payload := v.Text()
	if payload != "" {
		refined := wire.Unknown(v.Shape().Type(), payload)
		if refined.IsKnown() {
			return e.value(tree.Zclconf.View(refined), s, depth)
		}
		payload = wire.Refinements(refined)
	}
	if payload == "" {
		return e.extension(0, "\x00") // the only other form that every peer reads
	}
	return e.extension(wire.RefinedCode, payload)
}

func (e *encoder) extension(code int8, payload string) error {
	err := e.tokens.EncodeExtHeader(code, len(payload))
	e.out.WriteString(payload)
	return err
}
