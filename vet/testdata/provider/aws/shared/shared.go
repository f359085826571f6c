package shared

import (
	"fmt"
	"sync"

	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
)

type Registration struct {
	TypeName string
	Factory  func() *schema.Resource
}

type Service interface{ Resources() []*Registration }

var TagsSchema = sync.OnceValue(func() *schema.Schema { return &schema.Schema{Type: schema.TypeMap} })

func AppendErrorf(diags diag.Diagnostics, format string, args ...any) diag.Diagnostics {
	return append(diags, diag.Diagnostic{Summary: fmt.Sprintf(format, args...)})
}

type differ interface{ HasChange(string) bool }

func TagsChanged(d differ) bool {
	return d.HasChange("tags_all") // whole `"tags_all" is not`
}
