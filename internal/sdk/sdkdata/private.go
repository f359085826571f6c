package sdkdata

// This is the only file that reads the SDK's private fields, and it assigns to none.

import (
	"fmt"
	"reflect"
	"runtime/debug"
	"strings"
	"unsafe"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/hashicorp/terraform-plugin-sdk/v2/terraform"
)

// private has the fields that we read. ErrUnsupported is nil unless the SDK has renamed or
// retyped one. Then none may be read, for without it some answers would be wrong.
var private, ErrUnsupported = findPrivateFields()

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

func findPrivateFields() (p privateFields, err error) {
	var missing missingFields
	p.dataSchema.find("schema", &missing)
	p.diffSchema.find("schema", &missing)
	p.dataWriter.find("setWriter", &missing)
	p.dataState.find("state", &missing)
	p.dataDiff.find("diff", &missing)
	p.dataConfig.find("config", &missing)
	p.diffDiff.find("diff", &missing)
	p.dataPartial.find("partial", &missing)
	p.diffWriter = findDiffWriter(reflect.TypeFor[schema.ResourceDiff](), &missing)
	return p, missing.err()
}

// A privateField is the offset of a field of type T in the struct S.
type privateField[S, T any] uintptr

func (f *privateField[S, T]) find(name string, missing *missingFields) {
	field, ok := reflect.TypeFor[S]().FieldByName(name)
	if !ok || len(field.Index) != 1 || field.Type != reflect.TypeFor[T]() {
		*missing = append(*missing, reflect.TypeFor[S]().Name()+"."+name)
	}
	*f = privateField[S, T](field.Offset)
}

func (f privateField[S, T]) in(s *S) T { return *(*T)(unsafe.Add(unsafe.Pointer(s), f)) }

func findDiffWriter(diff reflect.Type, missing *missingFields) []int {
	outer, ok := diff.FieldByName("newWriter")
	if ok && outer.Type.Kind() == reflect.Pointer && outer.Type.Elem().Kind() == reflect.Struct {
		inner, _ := outer.Type.Elem().FieldByName("MapFieldWriter")
		if inner.Type == reflect.TypeFor[*schema.MapFieldWriter]() {
			return append(outer.Index, inner.Index...)
		}
	}
	*missing = append(*missing, diff.Name()+".newWriter")
	return nil
}

type missingFields []string

func (m missingFields) err() error {
	if len(m) == 0 {
		return nil
	}
	return fmt.Errorf("tfvalue cannot work with terraform-plugin-sdk %s, which lacks %s; upgrade tfvalue, or use the SDK that its go.mod names",
		sdkVersion(), strings.Join(m, ", "))
}

func sdkVersion() string {
	if build, ok := debug.ReadBuildInfo(); ok {
		for _, module := range build.Deps {
			if module.Path != "github.com/hashicorp/terraform-plugin-sdk/v2" {
				continue
			}
			if fork := module.Replace; fork != nil {
				return fmt.Sprintf("%s (replaced by %s %s)", module.Version, fork.Path, fork.Version)
			}
			return module.Version
		}
	}
	return "of an unknown version"
}

// SchemaOf returns the schema behind d.
func SchemaOf(d Data) map[string]*schema.Schema {
	if diff, ok := d.(*schema.ResourceDiff); ok {
		return private.diffSchema.in(diff)
	}
	return private.dataSchema.in(d.(*schema.ResourceData))
}

// WriterOf returns what keeps the writes of d.Set or d.SetNew. A d makes its writer on first
// use, so a nil one has no writes.
func WriterOf(d Data) *schema.MapFieldWriter {
	if data, ok := d.(*schema.ResourceData); ok {
		return private.dataWriter.in(data)
	}
	field, err := reflect.ValueOf(d).Elem().FieldByIndexErr(private.diffWriter)
	if err != nil {
		return nil
	}
	return (*schema.MapFieldWriter)(field.UnsafePointer())
}

// IsSuppressing reports whether d is the one that a DiffSuppressFunc gets while the
// SDK works out a diff.
func IsSuppressing(d Data) bool {
	data, ok := d.(*schema.ResourceData)
	return ok && private.dataConfig.in(data) != nil && private.dataDiff.in(data) == nil
}

// RawOf returns the raw values of d.
func RawOf(d Data) (raw Raw) {
	data, ok := d.(*schema.ResourceData)
	if !ok {
		return Raw{d.GetRawConfig(), d.GetRawPlan(), d.GetRawState()}
	}
	if state := private.dataState.in(data); state != nil {
		raw = Raw{state.RawConfig, state.RawPlan, state.RawState}
	}
	if config := private.dataConfig.in(data); config != nil {
		raw.Config = unlessNull(config.CtyValue, raw.Config)
	}
	if diff := private.dataDiff.in(data); diff != nil {
		raw = Raw{unlessNull(diff.RawConfig, raw.Config), unlessNull(diff.RawPlan, raw.Plan), unlessNull(diff.RawState, raw.State)}
	}
	return raw
}

// Revision returns a number that changes if what d has may have changed other than by
// a write. CustomizeDiff can clear part of the diff, and the d of a DiffSuppressFunc
// loses its state between the two passes of Resource.Diff.
func Revision(d Data) int {
	if diff, ok := d.(*schema.ResourceDiff); ok {
		return len(private.diffDiff.in(diff).Attributes)
	}
	if private.dataState.in(d.(*schema.ResourceData)) == nil {
		return -1
	}
	return 0
}

// LendDiffs gives d an empty diff at keys that have none, until takeBack is called. d.Get
// reads that as the zero of a primitive, and never looks at a collection's own key.
func LendDiffs(d *schema.ResourceDiff, keys []string) (takeBack func()) {
	diff := private.diffDiff.in(d)
	for _, key := range keys {
		diff.Attributes[key] = new(terraform.ResourceAttrDiff)
	}
	return func() {
		for _, key := range keys {
			delete(diff.Attributes, key)
		}
	}
}

// IsPartial reports whether d.Partial is on.
func IsPartial(d *schema.ResourceData) bool { return private.dataPartial.in(d) }
