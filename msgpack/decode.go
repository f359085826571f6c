package msgpack

import (
	"errors"
	"fmt"
	"strings"
	"sync/atomic"

	"github.com/vmihailenco/msgpack/v5/msgpcode"

	"github.com/tfvalue/tfvalue/internal/number"
	"github.com/tfvalue/tfvalue/internal/paths"
	"github.com/tfvalue/tfvalue/internal/shape"
	"github.com/tfvalue/tfvalue/internal/tree"
	"github.com/tfvalue/tfvalue/internal/wire"
)

var (
	errTrailing = errors.New("msgpack data goes on after the value")
	errKey      = fmt.Errorf("%w: a key is not a string", paths.ErrType)
	errWrapper  = fmt.Errorf("%w: a dynamic value must be an array of its type and its value", paths.ErrType)
)

type decoder struct {
	data string
	pos  int
	tree *tree.Builder
	// Every child takes a byte at least. Counting claims against the input keeps
	// nested ones from multiplying.
	unclaimed int
	types     *typeCache
	dynamics  int // how many dynamic values the decoder is inside
}

// value fills a slot, and returns the shape of the value: s, with what was
// dynamic in it resolved.
func (d *decoder) value(slot int, s *shape.Shape, depth int) (*shape.Shape, error) {
	class, arg, next := wire.Read(d.data, d.pos)
	d.pos = next
	kind := s.Kind
	switch {
	case class == wire.Text && kind == shape.String:
		d.tree.Span(slot, next-int(arg), next)
	case class == wire.Nil:
		d.tree.Null(slot)
	case class == wire.Int && kind == shape.Number, class == wire.Bool && kind == shape.Bool:
		d.tree.Bits(slot, number.Int, arg)
	case class == wire.Map && kind == shape.Object:
		return d.object(slot, s, int(arg), depth+1)
	case class == wire.Array && kind.IsSequence(), class == wire.Map && kind == shape.Map:
		return d.collection(slot, s, int(arg), depth+1)
	case class.IsNumber() && kind == shape.Number:
		return s, d.number(slot, class, arg)
	case class == wire.Extension:
		d.tree.Unknown(slot, wire.PayloadStart(d.data, arg, next), next)
	case class == wire.Broken:
		return nil, wire.ErrBroken
	case kind != shape.Dynamic:
		return nil, paths.WrongType(kind, class)
	case class != wire.Array || arg != 2:
		return nil, errWrapper
	default:
		return d.dynamic(slot, depth)
	}
	return s, nil
}

// number fills a slot with the token that ends at d.pos.
func (d *decoder) number(slot int, class wire.Class, arg uint64) error {
	n, err := wire.Number(d.data, class, arg, d.pos)
	if err != nil {
		return err
	}
	// A configured 0.1 travels as text, which the tree can refer to where it lies.
	if class == wire.Text && n.Form == number.Decimal {
		start := d.pos - int(arg)
		if n.Text == d.data[start:d.pos] {
			d.tree.DecimalSpan(slot, start, d.pos)
			return nil
		}
	}
	d.tree.Number(slot, n)
	return nil
}

// short is value for the commonest tokens: short strings, small numbers, bools and nulls.
// It reports whether it met one. It takes only primitives, so the caller has no dynamic
// shape to resolve.
func (d *decoder) short(slot int, kind shape.Kind) bool {
	pos := d.pos
	if pos >= len(d.data) {
		return false
	}
	code := d.data[pos]
	pos++
	switch {
	case kind == shape.String && msgpcode.IsFixedString(code):
		start := pos
		pos += int(code & msgpcode.FixedStrMask)
		if pos > len(d.data) {
			return false
		}
		d.tree.Span(slot, start, pos)
	case code == msgpcode.Nil && kind.IsPrimitive():
		d.tree.Null(slot)
	case kind == shape.Number && code <= msgpcode.PosFixedNumHigh:
		d.tree.Bits(slot, number.Int, uint64(code))
	case kind == shape.Number && code == msgpcode.Uint16 && pos+2 <= len(d.data):
		d.tree.Bits(slot, number.Int, uint64(d.data[pos])<<8|uint64(d.data[pos+1]))
		pos += 2
	case kind == shape.Bool && (code == msgpcode.False || code == msgpcode.True):
		d.tree.Bits(slot, number.Int, uint64(code-msgpcode.False))
	default:
		return false
	}
	d.pos = pos
	return true
}

// text reads a string, which then lies between start and d.pos.
func (d *decoder) text(otherwise error) (start int, err error) {
	class, arg, next := wire.Read(d.data, d.pos)
	d.pos = next
	switch class {
	case wire.Text:
		return next - int(arg), nil
	case wire.Broken:
		return 0, wire.ErrBroken
	}
	return 0, otherwise
}

// claim accounts for the n children that a container says it has.
func (d *decoder) claim(n int) error {
	d.unclaimed -= n
	if d.unclaimed < 0 {
		return wire.ErrBroken
	}
	return nil
}

func (d *decoder) object(slot int, s *shape.Shape, n, depth int) (*shape.Shape, error) {
	if err := d.claim(n); err != nil {
		return nil, err
	}
	first := d.tree.Open(slot, shape.Object, len(s.Fields))
	resolver := shape.Resolver{Declared: s}
	for i := range n {
		// cty writes attributes in order, so try the next one first.
		if i < len(s.Keys) && strings.HasPrefix(d.data[d.pos:], s.Keys[i]) {
			d.pos += len(s.Keys[i])
		} else {
			var err error
			i, err = d.attribute(s)
			if err != nil {
				return nil, err
			}
		}
		if d.tree.IsSet(first + i) {
			return nil, paths.At(tree.ErrRepeated, s.Step(i))
		}
		if d.short(first+i, s.Fields[i].Kind) {
			continue
		}
		child, err := d.value(first+i, s.Fields[i], depth)
		if err == nil && s.HasDynamic {
			err = resolver.Add(i, child, true)
		}
		if err != nil {
			return nil, paths.At(err, s.Step(i))
		}
	}
	if n < len(s.Fields) { // none was repeated, so one is missing
		missing := 0
		for d.tree.IsSet(first + missing) {
			missing++
		}
		return nil, paths.At(shape.ErrMissing, s.Step(missing))
	}
	return resolver.Shape(), nil
}

// attribute reads a key, and returns its position in the object s.
func (d *decoder) attribute(s *shape.Shape) (int, error) {
	start, err := d.text(errKey)
	if err != nil {
		return 0, err
	}
	name := d.data[start:d.pos]
	i, ok := s.Find(name)
	if !ok && d.dynamics > 0 {
		// The names in the type of a dynamic value were put in our normal form. A CLI with an
		// older Unicode leaves some letters apart that ours composes, such as U+105D2 U+0307.
		i, ok = s.Find(tree.Normalize(name))
	}
	if !ok {
		return 0, s.NoAttribute(name)
	}
	return i, nil
}

func (d *decoder) collection(slot int, s *shape.Shape, n, depth int) (*shape.Shape, error) {
	if s.Kind == shape.Tuple && n != len(s.Fields) {
		return nil, s.WrongLength(n)
	}
	if err := d.claim(n); err != nil {
		return nil, err
	}
	at := d.tree.Open(slot, s.Kind, n)
	resolver := shape.Resolver{Declared: s}
	for i := range n {
		if s.Kind == shape.Map {
			if err := d.key(at); err != nil {
				return nil, err
			}
			at++
		}
		if d.short(at, s.Child(i).Kind) {
			at++
			continue
		}
		child, err := d.value(at, s.Child(i), depth)
		if err == nil && s.HasDynamic {
			err = resolver.Add(i, child, d.tree.IsKnown(at))
		}
		switch {
		case err != nil && s.Kind == shape.Map:
			return nil, paths.At(err, paths.Key(d.tree.Key(at-1)))
		case err != nil:
			return nil, paths.At(err, s.Step(i))
		}
		at++
	}
	s = resolver.Shape()
	return s, d.tree.Close(slot, s)
}

// key fills a slot with the key of a map's entry.
func (d *decoder) key(slot int) error {
	if d.pos < len(d.data) && msgpcode.IsFixedString(d.data[d.pos]) && d.short(slot, shape.String) {
		return nil
	}
	start, err := d.text(errKey)
	if err == nil {
		d.tree.Span(slot, start, d.pos)
	}
	return err
}

func (d *decoder) dynamic(slot, depth int) (*shape.Shape, error) {
	start, err := d.text(errWrapper)
	if err != nil {
		return nil, err
	}
	s, err := d.types.parse(d.data[start:d.pos])
	switch {
	case err != nil:
		return nil, err
	case s.Kind == shape.Dynamic: // no encoder does this, and it could go on for ever
		return nil, errWrapper
	}
	if err := checkEncodable(s, depth); err != nil {
		return nil, err
	}
	d.dynamics++
	s, err = d.value(slot, s, depth)
	d.dynamics--
	return s, err
}

// A typeCache remembers the types of a few recent dynamic values. A resource comes
// with the same ones in its configuration, plan and state.
type typeCache [16]atomic.Pointer[parsedType]

type parsedType struct {
	json  string
	shape *shape.Shape
}

func (c *typeCache) parse(json string) (*shape.Shape, error) {
	slot := &c[tree.HashText(json)%uint64(len(c))]
	known := slot.Load()
	if known != nil && known.json == json {
		return known.shape, nil
	}
	s, err := shape.ParseJSON(json)
	if err == nil {
		slot.Store(&parsedType{strings.Clone(json), s}) // a part of the input would keep all of it
	}
	return s, err
}
