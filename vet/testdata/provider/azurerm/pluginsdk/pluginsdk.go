package pluginsdk

import (
	"context"
	"os"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
)

type (
	Resource     = schema.Resource
	Schema       = schema.Schema
	ResourceData = schema.ResourceData
	Set          = schema.Set
)

const (
	TypeBool   = schema.TypeBool
	TypeString = schema.TypeString
	TypeSet    = schema.TypeSet
)

func NextMajor() bool { return os.Getenv("NEXT") != "" }

func CustomizeDiffShim(f schema.CustomizeDiffFunc) schema.CustomizeDiffFunc {
	return func(ctx context.Context, d *schema.ResourceDiff, meta any) error { return f(ctx, d, meta) }
}
