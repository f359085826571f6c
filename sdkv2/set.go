package sdkv2

import (
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfvalue/tfvalue/convert"
	"github.com/tfvalue/tfvalue/internal/bind"
	"github.com/tfvalue/tfvalue/internal/sdk/input"
)

// Set writes x to the top-level attribute or block name. It takes all that d.Set and
// [convert.From] take. A nil slice of blocks is no blocks, and an unknown is an error.
// On error nothing is written.
//
// It writes through to d, and the last write wins, whichever function made it. A write that
// says the same keeps what is there: if the planned or stored value, read into the Go type,
// equals x, it stays. What a struct has no field for keeps its value too, in its own block.
//
// Under [NewServer], what a null or zero means on a Nullable or Native path goes by the Go
// type of each field, at any depth:
//
//   - A pointer, an Optional, a Value and an untyped nil are exact.
//   - A plain bool, number, string, slice or map cannot say unset. Its zero keeps
//     whichever of null and zero was planned or stored. With nothing to keep, as in an
//     import, it is null.
func Set(d *schema.ResourceData, name string, x any, options ...convert.Option) error {
	return input.Set(d, name, x, optionsOf(options))
}

// SetAll calls [Set] for each attribute that has a field in x, a struct or a pointer to one.
// Package convert says which that is. Other attributes keep their values. A field for the id
// goes to d.SetId, unless it is empty or zero, and the timeouts are skipped. All fields are
// checked before any is written.
func SetAll(d *schema.ResourceData, x any, options ...convert.Option) error {
	return input.SetAll(d, x, optionsOf(options))
}

// SetNew is d.SetNew with the types of [Set]: it plans x for the Computed top-level
// attribute name. Under [NewServer] it is exact on Nullable paths, so it can plan null,
// or a "" that the SDK would take for a value to compute.
func SetNew(d *schema.ResourceDiff, name string, x any, options ...convert.Option) error {
	return input.SetNew(d, name, x, optionsOf(options))
}

func optionsOf(options []convert.Option) bind.Options {
	return bind.OptionsOf[convert.Names, bind.Ruler](options)
}
