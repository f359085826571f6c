package bind

import (
	"reflect"
	"unsafe"

	"github.com/tfvalue/tfvalue/internal/tree"
)

// Reflection cannot instantiate value.Of[T], nor set private fields. This file
// opens our own Optional instead: a T, and then its state.

func isOptional(t reflect.Type) bool {
	return t.Kind() == reflect.Struct && t.NumField() == 2 && t.Field(1).Type == reflect.TypeFor[tree.State]()
}

func optionalValue(o reflect.Value, elem reflect.Type) reflect.Value {
	return reflect.NewAt(elem, unsafe.Pointer(o.UnsafeAddr())).Elem()
}

func optionalState(o reflect.Value) *tree.State {
	return (*tree.State)(unsafe.Pointer(o.Field(1).UnsafeAddr()))
}

// readOptional returns what an Optional holds, whose plan is elem, and its state.
func readOptional(o reflect.Value, elem *plan) (reflect.Value, tree.State) {
	state := tree.State(o.Field(1).Uint())
	if elem.op == opScalar {
		return o.Field(0), state // reflection does read a private bool, string or number
	}
	return optionalValue(addressable(o), elem.goType), state
}
