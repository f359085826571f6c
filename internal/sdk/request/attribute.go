package request

import (
	"sync"
	"sync/atomic"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfvalue/tfvalue/internal/paths"
	"github.com/tfvalue/tfvalue/internal/sdk/native"
	"github.com/tfvalue/tfvalue/internal/sdk/sdkdata"
	"github.com/tfvalue/tfvalue/internal/shape"
	"github.com/tfvalue/tfvalue/internal/tree"
)

// A Declaration is what the schema says of a top-level attribute. It has either a Field
// or a Native.
type Declaration struct {
	Name     string
	Shape    *shape.Shape
	Field    *sdkdata.Field
	Native   *native.Attribute
	CountKey string // of the Field
}

func declare(name string, f *sdkdata.Field, a *native.Attribute) Declaration {
	if a != nil {
		return Declaration{Name: name, Shape: a.Shape, Native: a}
	}
	return Declaration{Name: name, Shape: f.Shape, Field: f, CountKey: sdkdata.CountKey(f, name)}
}

// Declared returns the Field of the attribute, be it the SDK's or Native.
func (d *Declaration) Declared() *sdkdata.Field {
	if d.Native != nil {
		return d.Native.Field
	}
	return d.Field
}

// An Attribute is a top-level attribute in one request.
type Attribute struct {
	*Declaration

	// Planned and Prior keep what Input has worked out, so that reading each key of a map
	// does not cost the whole map each time. Diffed does the same for the SDK's diff.
	Planned, Prior Memo[tree.Value]
	Diffed         Memo[sdkdata.KeySet]

	// Written is the last value that our Set or SetNew wrote, or nil.
	Written atomic.Pointer[tree.Value]
}

// A Memo keeps a result for one sdkdata.Revision of a d. Providers do read one d from
// several goroutines, so the first to finish keeps its result and the others drop theirs.
type Memo[T any] struct {
	state    atomic.Uint32
	revision int32 // beside the state it takes no room
	result   T
}

const (
	memoEmpty = iota
	memoFilling
	memoFull
)

// Get returns the result for a revision, if it has one.
func (m *Memo[T]) Get(revision int) (result T, ok bool) {
	if m.state.Load() == memoFull && m.revision == int32(revision) {
		return m.result, true
	}
	return result, false
}

// Put keeps a result. A revision changes only in callbacks whose d is not safe for
// concurrent use, so no reader sees an old result being replaced.
func (m *Memo[T]) Put(revision int, result T) {
	isStale := m.state.Load() == memoFull && m.revision != int32(revision)
	if isStale || m.state.CompareAndSwap(memoEmpty, memoFilling) {
		m.revision, m.result = int32(revision), result
		m.state.Store(memoFull)
	}
}

// Attribute returns the top-level attribute with a name. Its error has no path.
func (r *Request) Attribute(name string) (*Attribute, error) {
	if r.Resource == nil {
		return r.found.attribute(r, name)
	}
	i, ok := r.Resource.Shape.Find(name)
	if !ok {
		return nil, paths.NoAttribute(name, r.Resource.Shape.Names)
	}
	r.prepare.Do(func() { r.attributes = make([]atomic.Pointer[Attribute], len(r.Resource.declarations)) })
	if r.attributes[i].Load() == nil {
		r.attributes[i].CompareAndSwap(nil, &Attribute{Declaration: &r.Resource.declarations[i]})
	}
	return r.attributes[i].Load(), nil
}

// A foundSchema is the schema of a d that NewServer does not know. The SDK makes its
// schema anew for many a d, so each part is compiled only when it is first read.
type foundSchema struct {
	body  map[string]*schema.Schema
	shape atomic.Pointer[shape.Shape]

	mu         sync.Mutex
	attributes map[string]*Attribute
}

func (s *foundSchema) attribute(r *Request, name string) (*Attribute, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if a := s.attributes[name]; a != nil {
		return a, nil
	}
	f, err := s.field(r, name)
	if err != nil {
		return nil, err
	}
	s.attributes[name] = &Attribute{Declaration: new(declare(name, f, nil))}
	return s.attributes[name], nil
}

func (s *foundSchema) field(r *Request, name string) (*sdkdata.Field, error) {
	switch declared := s.body[name]; {
	case declared != nil:
		return sdkdata.NewAttribute(name, declared)
	case name == "id":
		return sdkdata.NewUndeclared(name, shape.Leaf(shape.String)), nil
	}
	whole := s.shapeOf(r)
	if whole.Kind != shape.Object {
		return nil, paths.ErrUnavailable
	}
	i, ok := whole.Find(name)
	if !ok {
		return nil, paths.NoAttribute(name, whole.Names)
	}
	return sdkdata.NewUndeclared(name, whole.Fields[i]), nil
}

func (s *foundSchema) shapeOf(r *Request) *shape.Shape {
	if s.shape.Load() == nil {
		s.shape.CompareAndSwap(nil, s.findShape(r))
	}
	return s.shape.Load()
}

// findShape prefers a raw value that is there, since only that has the timeouts.
func (s *foundSchema) findShape(r *Request) *shape.Shape {
	for _, snapshot := range []*Snapshot{&r.Plan, &r.State, &r.Config} {
		if v := snapshot.Known(); v.Err() == nil {
			return v.Shape()
		}
	}
	whole, err := sdkdata.ShapeOf(&schema.Resource{Schema: s.body})
	if err != nil {
		return shape.Leaf(shape.Invalid)
	}
	return whole
}
