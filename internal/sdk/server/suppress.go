package server

// A DiffSuppressFunc gets text. On a Nullable path it is asked as the SDK asks it, and also
// with "" for null. Either answer suppresses.

import (
	"context"
	"maps"
	"strings"

	sdkcty "github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfvalue/tfvalue/internal/sdk/request"
	"github.com/tfvalue/tfvalue/internal/sdk/sdkdata"
	"github.com/tfvalue/tfvalue/internal/shape"
	"github.com/tfvalue/tfvalue/internal/tree"
)

// A suppressor asks DiffSuppressFuncs about the changes that the SDK does not see, and
// so would never ask about.
type suppressor struct {
	ctx      context.Context
	resource *schema.Resource
	request  *tfprotov5.PlanResourceChangeRequest // as the SDK gets it
	data     *schema.ResourceData
}

func (s *suppressor) suppresses(f *sdkdata.Field, key string, before, after tree.Value) bool {
	oldText, newText := diffText(before), diffText(after)
	if oldText == newText {
		// Null and "" are both "" to the SDK, and any function that compares would call
		// them the same. Ask about setting or unsetting some text instead.
		if before.State() == tree.Null {
			newText = `""`
		} else {
			oldText = `""`
		}
	}
	// The function of a block is asked about everything inside it.
	key = sdkdata.CountKey(f, key)
	for ; f != nil; f = f.Parent {
		if suppress := f.Schema.DiffSuppressFunc; suppress != nil && suppress(key, oldText, newText, s.resourceData()) {
			return true
		}
	}
	return false
}

// diffText is a blank value or a string as the SDK writes it in a diff.
func diffText(v tree.Value) string {
	switch {
	case v.State() == tree.Null:
		return ""
	case v.Kind() == shape.String:
		return v.Text()
	case v.Kind() == shape.Bool:
		return "false"
	}
	return "0"
}

// resourceData returns a d that has the prior and the proposed values.
func (s *suppressor) resourceData() *schema.ResourceData {
	if s.data == nil {
		s.data = dataFor(s.ctx, s.resource, s.request.Config, s.request.ProposedNewState, s.request.PriorState)
	}
	return s.data
}

// showNullsToSuppressors gives r, our copy of a resource, DiffSuppressFuncs that also get ""
// for a Nullable null. When `mtu = 1500` is removed, the SDK asks about "1500" and "0". A function
// that was written for that must still hear it, and one that tells unset from 0 needs "".
func showNullsToSuppressors(r *schema.Resource, compiled *request.Resource) {
	var body map[string]*schema.Schema
	for _, f := range compiled.Nullables {
		if !f.Holds(sdkdata.Suppressed) {
			continue
		}
		if body == nil {
			body = maps.Clone(r.SchemaMap())
			r.Schema, r.SchemaFunc = body, nil
		}
		body[f.Name] = showingNulls(compiled.Root, f)
	}
}

func showingNulls(root, f *sdkdata.Field) *schema.Schema {
	if !f.Holds(sdkdata.Nullable) || !f.Holds(sdkdata.Suppressed) {
		return f.Schema
	}
	copied := *f.Schema
	if suppress := copied.DiffSuppressFunc; suppress != nil {
		copied.DiffSuppressFunc = func(key, oldText, newText string, d *schema.ResourceData) bool {
			if suppress(key, oldText, newText, d) {
				return true
			}
			raw, path := sdkdata.RawOf(d), strings.TrimSuffix(strings.TrimSuffix(key, ".#"), ".%")
			before, after := blankIfNull(raw.State, path, oldText), blankIfNull(raw.Plan, path, newText)
			// An unknown count is "" too, and must not look like the null that it replaces.
			isAnotherQuestion := (before != oldText || after != newText) && newText != ""
			return isAnotherQuestion && root.Below(path, 0).Is(sdkdata.Nullable) && suppress(key, before, after, d)
		}
	}
	if block, ok := copied.Elem.(*schema.Resource); ok && f.Shape.HoldsObjects() {
		inner := *block
		inner.Schema, inner.SchemaFunc = make(map[string]*schema.Schema), nil
		for _, attr := range f.Elem.Fields {
			inner.Schema[attr.Name] = showingNulls(root, attr)
		}
		copied.Elem = &inner
	}
	return &copied
}

func blankIfNull(raw sdkcty.Value, path, text string) string {
	if s, err := sdkdata.Cty.Scalar(raw, path); err == nil && s.State == tree.Null && !raw.IsNull() {
		return ""
	}
	return text
}
