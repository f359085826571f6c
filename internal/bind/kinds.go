package bind

import (
	"github.com/tfvalue/tfvalue/internal/shape"
	"github.com/tfvalue/tfvalue/internal/tree"
)

// WithKindsOf returns v, a value of the declared shape, with the kinds of container that are there
// in its dynamic parts. Terraform hides a sensitive part by its path, and with
// `tomap({ password = var.secret })` that is ["password"]: in an object it would be printed.
func WithKindsOf(there, v tree.Value, declared *shape.Shape) tree.Value {
	there, v = there.Flat(), v.Flat()
	switch {
	case !declared.HasDynamic:
		return v
	case v.State() == tree.Null && there.State() == tree.Null:
		return there
	case v.State() != tree.Known || there.State() != tree.Known:
		return v
	case declared.Kind != shape.Dynamic:
		children := v.Children()
		for i, child := range children {
			children[i] = WithKindsOf(counterpart(there, v, i), child, declared.Child(i))
		}
		return orElse(tree.Compose(declared, v.Keys(), children), v)
	case v.Kind().IsMapping() && there.Kind().IsMapping():
		return asKind(there, mappingLike(there, v))
	case v.Kind().IsSequence() && there.Kind().IsSequence():
		return asKind(there, sequenceLike(there, v))
	}
	return v
}

func orElse(v, other tree.Value) tree.Value {
	if v.Err() != nil {
		return other
	}
	return v
}

// counterpart goes by address, as Terraform's paths do. In a list or set, any element has the kinds.
func counterpart(there, v tree.Value, i int) tree.Value {
	switch {
	case v.Kind().IsMapping():
		return entryOf(there, v.Key(i))
	case i < there.Len():
		return there.Child(i)
	case there.Len() > 0 && there.Kind() != shape.Tuple:
		return there.Child(0)
	}
	return tree.Value{}
}

// mappingLike returns v as an object. An API leaves out a null, or answers null for a key that it
// was not given, and neither is a change.
func mappingLike(there, v tree.Value) tree.Value {
	attributes := make(map[string]tree.Value, v.Len())
	for i := range there.Len() {
		if there.Child(i).State() == tree.Null {
			attributes[there.Key(i)] = there.Child(i)
		}
	}
	for i := range v.Len() {
		key := tree.Normalize(v.Key(i))
		if before := entryOf(there, key); v.Child(i).State() != tree.Null || before.Err() == nil {
			attributes[key] = WithKindsOf(before, v.Child(i), shape.Leaf(shape.Dynamic))
		}
	}
	return objectOf(attributes)
}

// sequenceLike returns v as a tuple.
func sequenceLike(there, v tree.Value) tree.Value {
	children, shapes := v.Children(), make([]*shape.Shape, v.Len())
	for i, child := range children {
		children[i] = WithKindsOf(counterpart(there, v, i), child, shape.Leaf(shape.Dynamic))
		shapes[i] = children[i].Shape()
	}
	return tree.Compose(shape.Record(nil, shapes), nil, children)
}

// asKind makes an object or a tuple the list, set or map that is there. Elements of different types
// convert to one, as tomap and tolist do. If they cannot, or a set would lose one, it stays.
func asKind(there, v tree.Value) tree.Value {
	switch {
	case there.Shape().Elem == nil:
		return v
	case v.Len() == 0:
		return tree.ZeroOf(there.Shape())
	}
	var keys []string
	for i := range v.Len() {
		if there.Kind() == shape.Map {
			keys = append(keys, v.Key(i))
		}
	}
	ofAny := shape.Collection(there.Kind(), shape.Leaf(shape.Dynamic))
	converted := tree.Compose(ofAny, keys, v.Children())
	if converted.Err() != nil {
		converted, _ = conformed(v, ofAny)
	}
	if converted.Kind() != there.Kind() || converted.Len() != v.Len() {
		return v
	}
	return converted
}
