// Package customdiff stands in for the SDK's, with declarations only.
package customdiff

import (
	"context"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
)

type Condition func(context.Context, *schema.ResourceDiff, any) bool

func All(...schema.CustomizeDiffFunc) schema.CustomizeDiffFunc        { return nil }
func Sequence(...schema.CustomizeDiffFunc) schema.CustomizeDiffFunc   { return nil }
func If(Condition, schema.CustomizeDiffFunc) schema.CustomizeDiffFunc { return nil }
func ForceNewIf(string, Condition) schema.CustomizeDiffFunc           { return nil }
