package sdkv2

import (
	"cmp"
	"errors"
	"strconv"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/zclconf/go-cty/cty"

	"github.com/tfvalue/tfvalue/internal/paths"
	"github.com/tfvalue/tfvalue/internal/shape"
	"github.com/tfvalue/tfvalue/internal/tree"
	"github.com/tfvalue/tfvalue/value"
)

// Input returns the drop-in for d.Get. It works wherever d.Get does, sees d.Set
// and SetNew, and its OrZero equals d.Get. It differs in three ways only:
//
//  1. It says null or unknown where d.Get makes up a zero. In Create and Update,
//     what is yet to be computed is null, or no blocks. In CustomizeDiff, unknown
//     follows NewValueKnown.
//  2. Under [NewServer] it is exact on Nullable, Native and write-only paths.
//  3. Where there are raw values it leaves out d.Get's faults: nil for an empty
//     block, a blank extra set element, set strings merged by their checksum.
//
// It reads d as d is at the time, so like d it is not safe for concurrent use.
// What At, Block and Blocks return are snapshots.
func Input(d Data) value.Value {
	if isNil(d) {
		return value.Value{}
	}
	return value.Value(tree.Lazy(newInput(d, current)))
}

// An input is the Source behind Input. d says what each value is; Terraform's raw
// values only say what a zero stands for, and how to mend d's faults.
type input struct {
	d      Data
	call   *call // nil without NewServer
	record *record
	level  level
}

func newInput(d Data, l level) *input {
	in := &input{d: d, record: recordOf(d), level: l}
	if in.record != nil {
		in.call = in.record.call
	}
	return in
}

// A level is one of the values that d has for a key.
type level uint8

const (
	current level = iota // d.Get
	planned              // the new half of d.GetChange
	prior                // the old half
)

// The SDK's own text may quote a value.
var errSDKPanic = errors.New("the SDK panicked on this attribute")

func catchSDKPanic(err *error) {
	if recover() != nil {
		*err = errSDKPanic
	}
}

func (in *input) read(key string) (got any, exists bool) {
	switch in.level {
	case current:
		return in.d.GetOkExists(key)
	case planned:
		_, got = in.d.GetChange(key)
		_, exists = in.d.GetOkExists(key)
		return got, exists
	}
	got, _ = in.d.GetChange(key)
	return got, in.d.Id() != "" && !isCreating(in.d)
}

func (in *input) view(src source) tree.Value {
	if in.record == nil {
		in.record = recordOf(in.d)
	}
	return in.record.view(in.d, src)
}

func (in *input) model() *model {
	if in.record == nil {
		in.record = ensureRecord(in.d)
	}
	return in.record.describe(in.d)
}

func (in *input) planner() (planner, bool) {
	p, ok := in.d.(planner)
	return p, ok && in.level != prior
}

// basis returns the raw value from which d's values were made, if there is one,
// and whether the SDK has already filled its defaults in.
func (in *input) basis() (v tree.Value, complete bool) {
	if in.level == prior {
		return in.view(stateSource), true
	}
	_, planning := in.planner()
	if v = in.view(planSource); v.Err() == nil {
		return v, !planning
	}
	if !planning && in.isRefresh() {
		return in.view(stateSource), true
	}
	return in.view(configSource), false
}

// isRefresh reports whether there is a prior state and no plan, as in a delete too.
func (in *input) isRefresh() bool {
	return in.view(planSource).Err() != nil && in.d.Id() != "" && in.view(stateSource).Err() == nil && !isNew(in.d)
}

func (in *input) Scalar(path string) (tree.Scalar, error) {
	if path == "" {
		return tree.Scalar{Kind: shape.Object, State: tree.Known}, nil
	}
	if s, ok := in.quickScalar(path); ok {
		return s, nil
	}
	v, err := in.At(path)
	if err != nil {
		return tree.Scalar{}, err
	}
	return v.Scalar("")
}

// At reads as little of d as it can: it follows the path down through blocks and
// lists, and reads the set, map or primitive that it ends in.
func (in *input) At(path string) (_ tree.Value, err error) {
	defer catchSDKPanic(&err)
	first, pos, err := paths.Next(path, 0)
	if err != nil {
		return tree.Value{}, err
	}
	name := first.Text
	if v, ok := in.native(name); ok {
		return v.Below(path, pos)
	}
	typed := tree.NullOf(in.model().shape())
	if typed.Kind() == shape.Invalid {
		return tree.Value{}, paths.ErrUnavailable
	}
	if _, err := typed.At(path); err != nil {
		return tree.Value{}, err
	}
	r := in.newRefiner(name)
	at := place{key: name, shape: typed.Attr(name).Shape(), ref: r.reference(), guide: r.guide(), schema: in.model().schema[name]}
	for pos < len(path) && (at.shape.Kind == shape.Object || at.shape.Kind == shape.List) && !isOutsideSchema(in.d, name) {
		seg, next, _ := paths.Next(path, pos)
		i, _ := seg.Index()
		if at.shape.Kind == shape.Object {
			i, _ = at.shape.Find(tree.Normalize(seg.Text))
		} else if count, _ := in.read(at.key + ".#"); seg.IsCount() || count == 0 {
			break
		} else if i >= count.(int) {
			return tree.NullOf(at.shape).Below(path, pos)
		}
		at, pos = at.child(i), next
	}
	v := r.value(at)
	if err := v.Err(); err != nil {
		return tree.Value{}, err
	}
	return v.Below(path, pos)
}

// isOutsideSchema reports whether name is one that the SDK adds to a resource.
func isOutsideSchema(d Data, name string) bool {
	return (name == "id" || name == "timeouts") && d.Get(name) == nil
}

// A place is somewhere inside an attribute.
type place struct {
	key    string // for d.Get; "" inside a set
	shape  *shape.Shape
	ref    tree.Value // the same place in the basis; unavailable if there is none
	guide  *guide
	schema *schema.Schema
}

func (at place) element(ref tree.Value) place {
	return place{shape: at.shape.Elem, ref: ref, guide: at.guide, schema: at.schema}
}

func (at place) child(i int) place {
	child := place{shape: at.shape.Child(i), guide: at.guide, schema: at.schema}
	step := strconv.Itoa(i)
	if at.shape.Kind == shape.Object {
		step = at.shape.Names[i]
		child.guide, child.schema = at.guide.child(step), bodyOf(at.schema)[step]
	}
	if at.key != "" && at.shape.Kind != shape.Set {
		child.key = at.key + "." + step
	}
	// A null element is one that is not there.
	if ref, err := at.ref.At(step); err == nil && at.ref.State() == tree.Known && (at.shape.Kind == shape.Object || ref.State() != tree.Null) {
		child.ref = ref
	}
	return child
}

func (in *input) native(name string) (tree.Value, bool) {
	if in.call == nil || in.call.resource.natives[name] == nil {
		return tree.Value{}, false
	}
	return in.call.native(name, in.level), true
}

func (in *input) Shape() *shape.Shape {
	s := in.model().shape()
	if !s.HasDynamic {
		return s
	}
	resolver := shape.Resolver{Declared: s}
	for i, name := range s.Names {
		if v, ok := in.native(name); ok {
			_ = resolver.Add(i, v.Shape(), true) // only the elements of a collection can clash
		}
	}
	return resolver.Shape()
}

func (in *input) Flat(s *shape.Shape) tree.Value {
	if s.Kind != shape.Object {
		return tree.Value{}
	}
	attrs := make([]tree.Value, len(s.Names))
	var failed error
	for i, name := range s.Names {
		if attrs[i] = tree.Lazy(in).Attr(name); attrs[i].Err() != nil {
			failed = cmp.Or(failed, error(paths.At(attrs[i].Err(), s.Step(i))))
		}
	}
	if failed != nil {
		return tree.Failed(failed)
	}
	return tree.Compose(s, nil, attrs)
}

func (in *input) Cty() (cty.Value, error) { return in.Flat(in.Shape()).Cty() }
