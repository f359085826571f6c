package tfvalue

// A path is checked against the schema and not against the value, so that a mistake shows on
// the first run, and never only for some user's configuration.

import (
	"errors"
	"strconv"
	"strings"

	"github.com/tfvalue/tfvalue/internal/paths"
	"github.com/tfvalue/tfvalue/internal/sdk/input"
	"github.com/tfvalue/tfvalue/internal/sdk/request"
	"github.com/tfvalue/tfvalue/internal/sdk/sdkdata"
	"github.com/tfvalue/tfvalue/internal/shape"
	"github.com/tfvalue/tfvalue/internal/tree"
	"github.com/tfvalue/tfvalue/sdkv2"
)

// A place is a path that fits the schema, in a resource or in a block.
type place struct {
	view      input.View         // of a resource
	attribute *request.Attribute // with which the path starts, in a resource
	block     Block

	path  string
	pos   int            // where the name of the first attribute ends
	first int            // the position of that attribute in the block
	field *sdkdata.Field // at the end of the path; nil in the zero Block and for a whole resource
	// entry is set where the path ends in tags.% or tags.#. To d.Get that is the length, but it
	// may also be a user's key.
	entry *sdkdata.Field
}

// length stands for the length of a collection, and dynamic for any part of a dynamic value.
var length, dynamic = sdkdata.NewUndeclared("#", shape.Leaf(shape.Number)), sdkdata.NewUndeclared("", shape.Leaf(shape.Dynamic))

func init() { length.Mark(sdkdata.Integer) }

func (at *place) wholeResource(d sdkv2.Data) {
	at.view = input.Of(d)
	at.check(at.view.Err())
}

func (at *place) inResource(d sdkv2.Data, path string) {
	at.view, at.path = input.Of(d), path
	var err error
	at.attribute, at.pos, err = at.view.Find(path)
	at.check(err)
	at.field = at.attribute.Declared()
	if at.pos < len(path) {
		at.descend()
	}
}

func (at *place) inBlock(b Block, path string) {
	at.block, at.path = b, path
	if b.origin == nil {
		return
	}
	body := b.origin.body
	// A shortcut: most paths are the name of an attribute, which needs no parsing.
	if i, ok := body.Shape.Find(path); ok && body.Shape.NamesArePaths {
		at.field, at.first, at.pos = body.Fields[i], i, len(path)
		return
	}
	at.field = body
	at.descend()
}

// descend follows the rest of the path through the schema.
func (at *place) descend() {
	for pos := at.pos; pos < len(at.path); {
		f := at.field
		if f.Shape.Kind == shape.Map && f.Elem.Shape.Kind.IsPrimitive() && at.path[pos] == '.' {
			at.takeRestAsKey(pos)
			return
		}
		segment, next, err := paths.Next(at.path, pos)
		at.check(err)
		at.field = fieldBelow(f, segment)
		if at.field == nil {
			at.refuse(f, pos, next)
		}
		pos = next
	}
}

// takeRestAsKey reads tags.app.example.com/name as tags["app.example.com/name"], since a
// provider writes "tags."+key and the key is its user's.
func (at *place) takeRestAsKey(pos int) {
	key, elem := at.path[pos+1:], at.field.Elem
	at.field = elem
	switch {
	case sdkdata.IsCountKey(key):
		at.field, at.entry = length, elem
	case key == "" || strings.ContainsAny(key, ".["):
		at.quoteKey(pos)
	}
}

func (at *place) quoteKey(pos int) {
	at.path = at.path[:pos] + "[" + strconv.Quote(at.path[pos+1:]) + "]"
}

// fieldBelow returns nil if f has no such step.
func fieldBelow(f *sdkdata.Field, segment paths.Segment) *sdkdata.Field {
	index, isIndex := segment.Index()
	switch kind := f.Shape.Kind; {
	case kind == shape.Object:
		return f.Attr(segment.Text)
	case kind == shape.Dynamic && f.Elem == nil:
		return dynamic
	case segment.IsCount() && (kind.IsContainer() || f.Elem != nil && !f.Is(sdkdata.Map)):
		return length
	case kind == shape.Tuple && isIndex && index < len(f.Fields):
		return f.Fields[index]
	case f.Is(sdkdata.Map) && !segment.IsCount(), isIndex && !f.Is(sdkdata.Set):
		return f.Elem
	}
	return nil
}

var errVariedBlocks = errors.New("blocks with a dynamic attribute take an index or a label; to count labelled ones, use Blocks")

// refuse lets a value of f say why it has no step path[pos:next].
func (at *place) refuse(f *sdkdata.Field, pos, next int) {
	_, err := tree.NullOf(f.Shape).Below(at.path[:next], pos)
	at.check(err)
	at.check(errVariedBlocks)
}

// read returns the flat value at the place. Only a dynamic value can lack the path.
func (at *place) read(level input.Level) (v tree.Value, err error) {
	switch {
	case at.attribute != nil:
		v, err = at.view.At(level, at.attribute, at.path, at.pos)
	case at.view.Request != nil:
		return at.view.Value(), nil
	case at.block.origin == nil:
		return tree.NullOf(dynamic.Shape), nil
	case at.pos > 0 && at.block.object.State() == tree.Known:
		v = at.block.object.Child(at.first)
	default:
		v, err = at.block.object.At(at.path)
	}
	// Blocks with a dynamic attribute come as a tuple or an object, in which link.wan is not
	// null but missing if the user has no such block.
	if err != nil && at.field != dynamic && errors.Is(err, paths.ErrNoAttribute) {
		return tree.NullOf(at.field.Shape), nil
	}
	return v.Flat(), err
}

func (at *place) mustRead(level input.Level) tree.Value {
	v, err := at.read(level)
	at.check(err)
	return v
}

// parent returns the resource or the block in which the place is.
func (at *place) parent() tree.Value {
	if at.view.Request != nil {
		return at.view.Value()
	}
	return tree.Value(at.block.Value())
}

func (at *place) locate(err error) paths.Error { return at.parent().Locate(at.path, err) }

// check ends the callback if err, a mistake in the caller's program, is not nil.
func (at *place) check(err error) {
	if err != nil {
		at.stop(err)
	}
}

func (at *place) stop(err error) { panic(input.Mistake(at.locate(err))) }
