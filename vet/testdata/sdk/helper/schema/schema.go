// Package schema stands in for the SDK's, with declarations only.
package schema

import (
	"context"

	"github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
)

type ValueType int

const (
	TypeInvalid ValueType = iota
	TypeBool
	TypeInt
	TypeFloat
	TypeString
	TypeList
	TypeMap
	TypeSet
)

type Schema struct {
	Type                                              ValueType
	Optional, Required, Computed, ForceNew, WriteOnly bool
	Default, Elem                                     any
	Deprecated                                        string
	StateFunc                                         func(any) string
	Set                                               func(any) int
	MaxItems                                          int
	ValidateFunc                                      func(any, string) ([]string, []error)
	DiffSuppressFunc                                  func(k, old, new string, d *ResourceData) bool
}

type (
	CreateContextFunc func(context.Context, *ResourceData, any) diag.Diagnostics
	ReadContextFunc   func(context.Context, *ResourceData, any) diag.Diagnostics
	UpdateContextFunc func(context.Context, *ResourceData, any) diag.Diagnostics
	CustomizeDiffFunc func(context.Context, *ResourceDiff, any) error
)

type Resource struct {
	Schema     map[string]*Schema
	SchemaFunc func() map[string]*Schema

	Create, Read, Update, Delete        func(*ResourceData, any) error
	Exists                              func(*ResourceData, any) (bool, error)
	CreateContext, CreateWithoutTimeout CreateContextFunc
	ReadContext, ReadWithoutTimeout     ReadContextFunc
	UpdateContext, UpdateWithoutTimeout UpdateContextFunc
	CustomizeDiff                       CustomizeDiffFunc
	Importer                            *ResourceImporter
	StateUpgraders                      []StateUpgrader
}

type Block struct{}

func (*Block) ImpliedType() int { return 0 }

func (*Resource) SchemaMap() map[string]*Schema   { return nil }
func (*Resource) CoreConfigSchema() *Block        { return nil }
func (*Resource) Data(any) *ResourceData          { return nil }
func (*Resource) TestResourceData() *ResourceData { return nil }

type StateUpgrader struct{ Type int }

type ResourceImporter struct {
	StateContext func(context.Context, *ResourceData, any) ([]*ResourceData, error)
}

type Provider struct {
	Schema                       map[string]*Schema
	ResourcesMap, DataSourcesMap map[string]*Resource
	ConfigureContextFunc         func(context.Context, *ResourceData) (any, diag.Diagnostics)
}

type Set struct{}

func NewSet(func(any) int, []any) *Set { return nil }
func HashString(any) int               { return 0 }

func (*Set) List() []any          { return nil }
func (*Set) Len() int             { return 0 }
func (*Set) Add(any)              {}
func (*Set) Contains(any) bool    { return false }
func (*Set) Difference(*Set) *Set { return nil }

func HashResource(*Resource) func(any) int { return nil }

func TestResourceDataRaw(t any, schema map[string]*Schema, raw map[string]any) *ResourceData {
	return nil
}

type ResourceData struct{}

func (*ResourceData) Id() string                       { return "" }
func (*ResourceData) Get(string) any                   { return nil }
func (*ResourceData) GetOk(string) (any, bool)         { return nil, false }
func (*ResourceData) GetOkExists(string) (any, bool)   { return nil, false }
func (*ResourceData) GetChange(string) (any, any)      { return nil, nil }
func (*ResourceData) HasChange(string) bool            { return false }
func (*ResourceData) HasChanges(...string) bool        { return false }
func (*ResourceData) HasChangesExcept(...string) bool  { return false }
func (*ResourceData) Set(string, any) error            { return nil }
func (*ResourceData) GetRawConfig() (_ cty.Value)      { return }
func (*ResourceData) GetRawConfigAt(any) (_ cty.Value) { return }
func (*ResourceData) Identity() *IdentityData          { return nil }

type ResourceDiff struct{}

func (*ResourceDiff) Id() string                  { return "" }
func (*ResourceDiff) Get(string) any              { return nil }
func (*ResourceDiff) GetOk(string) (any, bool)    { return nil, false }
func (*ResourceDiff) HasChange(string) bool       { return false }
func (*ResourceDiff) SetNew(string, any) error    { return nil }
func (*ResourceDiff) SetNewComputed(string) error { return nil }
func (*ResourceDiff) ForceNew(string) error       { return nil }

type IdentityData struct{}

func (*IdentityData) Get(string) any { return nil }
