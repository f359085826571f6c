package bind

import (
	"encoding"
	"encoding/json"
	"encoding/json/jsontext"
	jsonv2 "encoding/json/v2"
	"errors"
	"fmt"
	"reflect"
	"strings"

	"github.com/tfvalue/tfvalue/internal/paths"
	"github.com/tfvalue/tfvalue/internal/shape"
	"github.com/tfvalue/tfvalue/internal/tree"
	"github.com/tfvalue/tfvalue/value"
)

// A bridge takes a Go type through another, which fits the shape: a time through a string, a
// wrapper through its JSON, the F of a Via through its A.
type bridge struct {
	kind      bridgeKind
	through   reflect.Type
	converter converter     // but for a Via
	via       int           // the position of its converter among the vias
	isTime    bool          // either type is a time, or was made of one
	equal     reflect.Value // the method Equal of the Go type, if it has one
}

type bridgeKind uint8

const (
	byText bridgeKind = iota
	byRawText
	byJSON
	byCoercion
	byVia
)

var (
	textBridge = &bridge{kind: byText, through: reflect.TypeFor[string](), converter: converter{unmarshalText, marshalText}}
	rawBridge  = &bridge{kind: byRawText, through: reflect.TypeFor[*string](), converter: converter{textToRaw, rawToText}}
	coercion   = &bridge{kind: byCoercion, through: reflect.TypeFor[value.Value](), converter: converter{valueToScalar, scalarToValue}}
)

func jsonBridge(through reflect.Type) *bridge {
	return &bridge{kind: byJSON, through: through, converter: converter{copyByJSON, copyByJSON}}
}

// of returns the bridge with what it needs to know of the Go type t.
func (b bridge) of(t reflect.Type) *bridge {
	b.isTime = holdsTime(t, nil) || holdsTime(b.through, nil)
	equal, ok := t.MethodByName("Equal")
	if ok && equal.Type == reflect.FuncOf([]reflect.Type{t, t}, []reflect.Type{reflect.TypeFor[bool]()}, false) {
		b.equal = equal.Func
	}
	return &b
}

func (b *bridge) converterIn(all *vias) converter {
	if b.kind == byVia {
		return (*all)[b.via]
	}
	return b.converter
}

// cross returns what src, of the plan's Go type, goes through.
func (p *plan) cross(src reflect.Value, all *vias) (reflect.Value, error) {
	through := reflect.New(p.bridge.through).Elem()
	return through, call(p.goType, func() error { return p.bridge.converterIn(all).fromField(src, through) })
}

// crossBack is the reverse of cross.
func (p *plan) crossBack(through, dst reflect.Value, all *vias) error {
	return call(p.goType, func() error { return p.bridge.converterIn(all).toField(through, dst) })
}

func unmarshalText(text, dst reflect.Value) error {
	return dst.Addr().Interface().(encoding.TextUnmarshaler).UnmarshalText([]byte(text.String()))
}

func marshalText(src, dst reflect.Value) (err error) {
	var text []byte
	switch src := addressable(src).Addr().Interface().(type) {
	case encoding.TextMarshaler:
		text, err = src.MarshalText()
	case encoding.TextAppender:
		text, err = src.AppendText(nil)
	}
	dst.SetString(string(text))
	return err
}

func textToRaw(text, dst reflect.Value) error {
	dst.SetBytes([]byte(text.Elem().String()))
	var checked jsontext.Value
	return json.Unmarshal(dst.Bytes(), &checked)
}

func rawToText(src, dst reflect.Value) error {
	if text := string(src.Bytes()); strings.TrimSpace(text) != "null" {
		dst.Set(reflect.ValueOf(&text))
	}
	return nil
}

// A hand-written UnmarshalJSON often just trims the quotes, so < must not become \u003c.
var jsonOptionsV1 = jsonv2.JoinOptions(json.DefaultOptionsV1(), jsontext.EscapeForHTML(false))

func copyByJSON(src, dst reflect.Value) error {
	data, err := jsonv2.Marshal(addressable(src).Addr().Interface(), jsonOptionsV1)
	if err != nil {
		return err
	}
	if dst.Kind() != reflect.Interface {
		return json.Unmarshal(data, dst.Addr().Interface())
	}
	decoder := json.NewDecoder(strings.NewReader(string(data)))
	decoder.UseNumber()
	return decoder.Decode(dst.Addr().Interface())
}

func valueToScalar(src, dst reflect.Value) error {
	v, errs := conformed(tree.Value(src.Interface().(value.Value)), shape.Leaf(tree.KindFor(dst.Kind())))
	if errs != nil {
		return errs.Err()
	}
	s, err := v.Scalar("")
	return errors.Join(err, s.Store(dst))
}

func scalarToValue(src, dst reflect.Value) error {
	var s tree.Scalar
	err := s.Load(src)
	dst.Set(reflect.ValueOf(value.Value(tree.FromScalar(s))))
	return err
}

var errNoFunction = errors.New("convert.Via has no function for this direction")

// call runs code of the caller's on a value of type t: a method, or a function of a Via.
func call(t reflect.Type, f func() error) (err error) {
	defer func() {
		if recover() != nil {
			err = fmt.Errorf("%w: converting a %s panicked; does it hold a nil pointer?", paths.ErrType, t)
		}
	}()
	switch err := f(); {
	case err == nil:
		return nil
	case errors.Is(err, errNoFunction):
		return fmt.Errorf("%w: %s: %w", paths.ErrType, t, err)
	default:
		return &refusal{t, err}
	}
}

// A refusal keeps its cause out of its message, because parsers quote their
// input. errors.As still finds the cause.
type refusal struct {
	goType reflect.Type
	cause  error
}

func (e *refusal) Error() string   { return fmt.Sprintf("%v: not a valid %s", paths.ErrType, e.goType) }
func (e *refusal) Unwrap() []error { return []error{paths.ErrType, e.cause} }
