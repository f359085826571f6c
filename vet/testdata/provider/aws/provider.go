package aws

import (
	"context"

	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"example.com/provider/aws/names"
	"example.com/provider/aws/queue"
	"example.com/provider/aws/shared"
)

func New() *schema.Provider {
	p := &schema.Provider{ResourcesMap: make(map[string]*schema.Resource)}
	for _, service := range []shared.Service{queue.Service()} {
		for _, registration := range service.Resources() {
			r := registration.Factory()
			s := r.SchemaMap()
			if _, ok := s[names.AttrRegion]; !ok {
				r.SchemaFunc = func() map[string]*schema.Schema {
					s[names.AttrRegion] = &schema.Schema{Type: schema.TypeString}
					return s
				}
			}
			if f := r.CreateWithoutTimeout; f != nil {
				r.CreateWithoutTimeout = intercepted(f)
			}
			p.ResourcesMap[registration.TypeName] = r
		}
	}
	return p
}

func intercepted[F ~func(context.Context, *schema.ResourceData, any) diag.Diagnostics](f F) F {
	return func(ctx context.Context, d *schema.ResourceData, meta any) diag.Diagnostics {
		d.Get(names.AttrRegion)
		return f(ctx, d, meta)
	}
}
