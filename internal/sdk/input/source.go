package input

import (
	"github.com/zclconf/go-cty/cty"

	"github.com/tfvalue/tfvalue/internal/paths"
	"github.com/tfvalue/tfvalue/internal/sdk/sdkdata"
	"github.com/tfvalue/tfvalue/internal/shape"
	"github.com/tfvalue/tfvalue/internal/tree"
)

// A source is the tree.Source behind Input. It is one pointer, so making it allocates nothing.
type source[D sdkdata.Data] struct{ d D }

func (s source[D]) At(path string) (tree.Value, error) {
	v := Of(s.d)
	a, pos, err := v.Find(path)
	if err != nil {
		return tree.Value{}, err
	}
	return v.At(Current, a, path, pos)
}

func (s source[D]) Scalar(path string) (tree.Scalar, error) {
	if path == "" {
		return tree.Scalar{Kind: shape.Object, State: tree.Known}, nil
	}
	v, err := s.At(path)
	if err != nil {
		return tree.Scalar{}, err
	}
	return v.Scalar("")
}

// Shape resolves the dynamic Native attributes, so that it is the type of Flat.
func (s source[D]) Shape() *shape.Shape {
	v := Of(s.d)
	declared := v.Request.Shape()
	if !declared.HasDynamic {
		return declared
	}
	resolver := shape.Resolver{Declared: declared}
	for i, name := range declared.Names {
		if declared.Fields[i].HasDynamic {
			_ = resolver.Add(i, v.current(name).Shape(), true) // only the elements of a collection can clash
		}
	}
	return resolver.Shape()
}

func (s source[D]) Flat(whole *shape.Shape) tree.Value {
	if whole.Kind != shape.Object {
		return tree.Value{}
	}
	v, attrs := Of(s.d), make([]tree.Value, len(whole.Names))
	for i, name := range whole.Names {
		attrs[i] = v.current(name)
		if err := attrs[i].Err(); err != nil {
			return tree.Failed(paths.At(err, whole.Step(i)))
		}
	}
	return tree.Compose(whole, nil, attrs)
}

func (s source[D]) Cty() (cty.Value, error) { return s.Flat(s.Shape()).Cty() }

func (v View) current(name string) tree.Value {
	a, err := v.Request.Attribute(name)
	if err != nil {
		return tree.Failed(err)
	}
	return v.Whole(Current, a)
}
