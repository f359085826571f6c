package sdkdata

// This is the only file that reads the SDK's private fields, and it assigns to none. A
// field that is renamed or retyped reads as absent, a test fails, and callers fall
// back on the SDK's public methods.

import (
	"reflect"
	"unsafe"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/hashicorp/terraform-plugin-sdk/v2/terraform"
)

// A privateField is a field of type T in the struct S.
type privateField[S, T any] struct {
	offset uintptr
	found  bool
}

func findField[S, T any](name string) privateField[S, T] {
	f, ok := reflect.TypeFor[S]().FieldByName(name)
	return privateField[S, T]{f.Offset, ok && len(f.Index) == 1 && f.Type == reflect.TypeFor[T]()}
}

func (f privateField[S, T]) in(s *S) (field T, found bool) {
	if !f.found {
		return field, false
	}
	return *(*T)(unsafe.Add(unsafe.Pointer(s), f.offset)), true
}

type privateFields struct {
	// The schema has the types where there is no raw value to take them from, and no
	// raw value shows defaults, StateFuncs or write-only flags.
	dataSchema privateField[schema.ResourceData, map[string]*schema.Schema]
	diffSchema privateField[schema.ResourceDiff, map[string]*schema.Schema]

	// The writers say which attributes d.Set and d.SetNew have written.
	dataWriter privateField[schema.ResourceData, *schema.MapFieldWriter]
	diffWriter []int // the index of the MapFieldWriter, behind a pointer to a private type

	// These hold the raw values, for which the public getters rebuild the whole type
	// if they are null. Only the d of a DiffSuppressFunc has a config and no diff.
	dataState  privateField[schema.ResourceData, *terraform.InstanceState]
	dataDiff   privateField[schema.ResourceData, *terraform.InstanceDiff]
	dataConfig privateField[schema.ResourceData, *terraform.ResourceConfig]

	// The diff says in constant time whether CustomizeDiff has cleared part of it. It is
	// the one thing that we add to, and only while CustomizeDiff runs.
	diffDiff privateField[schema.ResourceDiff, *terraform.InstanceDiff]

	// d.Partial has no getter.
	dataPartial privateField[schema.ResourceData, bool]
}

var private = privateFields{
	dataSchema:  findField[schema.ResourceData, map[string]*schema.Schema]("schema"),
	diffSchema:  findField[schema.ResourceDiff, map[string]*schema.Schema]("schema"),
	dataWriter:  findField[schema.ResourceData, *schema.MapFieldWriter]("setWriter"),
	diffWriter:  findDiffWriter(reflect.TypeFor[schema.ResourceDiff]()),
	dataState:   findField[schema.ResourceData, *terraform.InstanceState]("state"),
	dataDiff:    findField[schema.ResourceData, *terraform.InstanceDiff]("diff"),
	dataConfig:  findField[schema.ResourceData, *terraform.ResourceConfig]("config"),
	diffDiff:    findField[schema.ResourceDiff, *terraform.InstanceDiff]("diff"),
	dataPartial: findField[schema.ResourceData, bool]("partial"),
}

func findDiffWriter(diff reflect.Type) []int {
	outer, ok := diff.FieldByName("newWriter")
	if !ok || outer.Type.Kind() != reflect.Pointer || outer.Type.Elem().Kind() != reflect.Struct {
		return nil
	}
	inner, ok := outer.Type.Elem().FieldByName("MapFieldWriter")
	if !ok || inner.Type != reflect.TypeFor[*schema.MapFieldWriter]() {
		return nil
	}
	return append(outer.Index, inner.Index...)
}

// HidePrivateFields acts as if the SDK had renamed them all but the schema, until restore
// is called. It is for tests, which must not run in parallel with it.
func HidePrivateFields() (restore func()) {
	return replacePrivate(privateFields{dataSchema: private.dataSchema, diffSchema: private.diffSchema})
}

// HideSchema is HidePrivateFields for the schema too.
func HideSchema() (restore func()) { return replacePrivate(privateFields{}) }

func replacePrivate(with privateFields) (restore func()) {
	found := private
	private = with
	return func() { private = found }
}

// SchemaOf returns the schema behind d, or nil if it cannot be found.
func SchemaOf(d Data) map[string]*schema.Schema {
	switch d := d.(type) {
	case *schema.ResourceData:
		body, _ := private.dataSchema.in(d)
		return body
	case *schema.ResourceDiff:
		body, _ := private.diffSchema.in(d)
		return body
	}
	// A caller's own Data most likely embeds the SDK's.
	wrapper := reflect.Indirect(reflect.ValueOf(d))
	for i := 0; wrapper.Kind() == reflect.Struct && i < wrapper.NumField(); i++ {
		if field := wrapper.Field(i); field.CanInterface() && wrapper.Type().Field(i).Anonymous {
			if inner, ok := field.Interface().(Data); ok && !IsNil(inner) {
				return SchemaOf(inner)
			}
		}
	}
	return nil
}

// WriterOf returns what keeps the writes of d.Set or d.SetNew, and whether that can be
// told. A d makes its writer on first use, so a nil one has no writes.
func WriterOf(d Data) (w *schema.MapFieldWriter, found bool) {
	switch d := d.(type) {
	case *schema.ResourceData:
		return private.dataWriter.in(d)
	case *schema.ResourceDiff:
		if private.diffWriter == nil {
			return nil, false
		}
		field, err := reflect.ValueOf(d).Elem().FieldByIndexErr(private.diffWriter)
		if err != nil {
			return nil, true
		}
		return (*schema.MapFieldWriter)(field.UnsafePointer()), true
	}
	return nil, false
}

// sources are what a ResourceData reads its values from. Each may be nil.
type sources struct {
	state  *terraform.InstanceState
	config *terraform.ResourceConfig
	diff   *terraform.InstanceDiff
}

func sourcesOf(d Data) (s sources, found bool) {
	data, ok := d.(*schema.ResourceData)
	if !ok {
		return s, false
	}
	state, stateFound := private.dataState.in(data)
	config, configFound := private.dataConfig.in(data)
	diff, diffFound := private.dataDiff.in(data)
	return sources{state, config, diff}, stateFound && configFound && diffFound
}

// Revision returns a number that changes if what d has may have changed other than by
// a write. CustomizeDiff can clear part of the diff, and the d of a DiffSuppressFunc
// loses its state between the two passes of Resource.Diff.
func Revision(d Data) int {
	if s, found := sourcesOf(d); found && s.state == nil {
		return -1
	}
	if d, ok := d.(*schema.ResourceDiff); ok {
		if diff, _ := private.diffDiff.in(d); diff != nil {
			return len(diff.Attributes)
		}
	}
	return len(DiffKeys(d, ""))
}

// LendDiffs gives d an empty diff at keys that have none, until takeBack is called. d.Get
// reads that as the zero of a primitive, and never looks at a collection's own key.
func LendDiffs(d *schema.ResourceDiff, keys []string) (takeBack func()) {
	diff, _ := private.diffDiff.in(d)
	if diff == nil {
		return func() {}
	}
	for _, key := range keys {
		diff.Attributes[key] = new(terraform.ResourceAttrDiff)
	}
	return func() {
		for _, key := range keys {
			delete(diff.Attributes, key)
		}
	}
}

// IsPartial reports whether d.Partial is on, and whether that can be told.
func IsPartial(d *schema.ResourceData) (on, found bool) { return private.dataPartial.in(d) }
