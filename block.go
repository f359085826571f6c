package tfvalue

import (
	"fmt"
	"log/slog"

	"github.com/tfvalue/tfvalue/convert"
	"github.com/tfvalue/tfvalue/internal/paths"
	"github.com/tfvalue/tfvalue/internal/sdk/input"
	"github.com/tfvalue/tfvalue/internal/sdk/sdkdata"
	"github.com/tfvalue/tfvalue/internal/shape"
	"github.com/tfvalue/tfvalue/internal/tree"
	"github.com/tfvalue/tfvalue/value"
)

// A Block is one block, as [sdkv2.Input] had it when it was read. It is immutable, and has
// the same reads as the resource. In a block that is not there, and in the zero Block, every
// path is null.
type Block struct {
	object tree.Value
	origin *origin // nil in the zero Block
	index  int     // in origin.found
}

// An origin is one read that gave blocks. Their paths are worked out from it, on failure only.
type origin struct {
	at    place
	found tree.Value     // a collection of blocks, or the one block
	body  *sdkdata.Field // of each block
}

// Get is [Get] for a path in the block.
func (b Block) Get[T any](path string) T {
	var at place
	at.inBlock(b, path)
	found, _ := load[T](&at, input.Current)
	return found
}

// Lookup is [Lookup] for a path in the block.
func (b Block) Lookup[T any](path string) value.Optional[T] {
	var at place
	at.inBlock(b, path)
	return optional(load[T](&at, input.Current))
}

// Blocks is [Blocks] for a path in the block.
func (b Block) Blocks(path string) []Block { return b.Get[[]Block](path) }

// Decode is [Decode] for a path in the block, or for the whole block if path is "".
func (b Block) Decode[T any](path string, options ...convert.Option) (T, error) {
	var at place
	at.inBlock(b, path)
	return decode[T](&at, options)
}

// Errorf returns an error of your own about a path in the block, or about the block if path
// is "". It is a [*value.Error], so [sdkv2.Diagnostics] points at that attribute.
func (b Block) Errorf(path, format string, args ...any) error {
	var at place
	at.inBlock(b, path)
	return at.locate(fmt.Errorf(format, args...))
}

// Key returns the label of a Native block, or its key in a map of objects. For any other
// block it returns "".
func (b Block) Key() string {
	switch {
	case b.origin == nil || !b.origin.body.Parent.Is(sdkdata.Map):
		return ""
	case b.origin.isCollection():
		return b.origin.found.Key(b.index)
	}
	segments, _ := paths.Split(b.origin.at.path) // it has been checked, and ends in the key
	return segments[len(segments)-1].Text
}

// Value returns the block at the raw level. It is null for a block that is not there.
func (b Block) Value() value.Value {
	if b.origin == nil {
		return value.Value(tree.NullOf(shape.Leaf(shape.Dynamic)))
	}
	o := b.origin
	if !o.isCollection() {
		return value.Value(tree.FoundAt(o.at.parent(), o.at.path, b.object))
	}
	return value.Value(tree.FoundBy(tree.FoundAt(o.at.parent(), o.at.path, o.found), o.step(b.index), b.object))
}

// Format writes whether the block is there, for every verb. It never writes the content,
// which may be secret.
func (b Block) Format(f fmt.State, _ rune) { fmt.Fprint(f, b.LogValue()) }

// LogValue logs what Format writes.
func (b Block) LogValue() slog.Value {
	switch b.object.State() {
	case tree.Known:
		return slog.StringValue("Block")
	case tree.Unknown:
		return slog.StringValue("Block(unknown)")
	}
	return slog.StringValue("Block(null)")
}

func newOrigin(at *place, found tree.Value) *origin {
	o := &origin{at: *at, found: found, body: at.field}
	if at.field.HoldsBlocks() {
		o.body = at.field.Elem
	}
	return o
}

func (o *origin) isCollection() bool { return o.body != o.at.field }

func (o *origin) step(index int) paths.Step {
	switch {
	case o.at.field.Is(sdkdata.Set):
		return paths.Step{}
	case o.at.field.Is(sdkdata.Map):
		return paths.Key(o.found.Key(index))
	}
	return paths.Index(index)
}

// blocks returns all that were found. One that is unknown makes their state unknown.
func (o *origin) blocks() ([]Block, tree.State) {
	state := o.found.State()
	if !o.isCollection() && state == tree.Known {
		return []Block{{object: o.found, origin: o}}, state
	}
	blocks := make([]Block, o.found.Len())
	for i := range blocks {
		blocks[i] = Block{o.found.Child(i).Flat(), o, i}
		if blocks[i].object.State() == tree.Unknown {
			state = tree.Unknown
		}
	}
	return blocks, state
}

// single returns the one block that was found. One that is not there still has its schema, so
// that tls.Get[int]("prot") is a mistake also for a user who has no tls block.
func (o *origin) single() (Block, tree.State) {
	object := tree.NullOf(o.body.Shape)
	switch {
	case o.found.State() == tree.Unknown:
		object = tree.UnknownOf(o.body.Shape)
	case o.found.State() == tree.Known && !o.isCollection():
		object = o.found
	case o.found.Len() > 0:
		object = o.found.Child(0).Flat()
	}
	return Block{object: object, origin: o}, object.State()
}
