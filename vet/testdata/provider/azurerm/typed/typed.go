package typed

import (
	"context"
	"fmt"

	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
)

type Metadata struct{ ResourceData *schema.ResourceData }

type Func struct {
	Func func(context.Context, Metadata) error
}

type Resource interface {
	Name() string
	Arguments() map[string]*schema.Schema
	Attributes() map[string]*schema.Schema
	Read() Func
}

type WithUpdate interface {
	Resource
	Update() Func
}

type Wrapper struct{ resource Resource }

func NewWrapper(r Resource) Wrapper { return Wrapper{resource: r} }

func (w *Wrapper) Resource() (*schema.Resource, error) {
	combined, err := combine(w.resource.Arguments(), w.resource.Attributes())
	if err != nil {
		return nil, fmt.Errorf("building the schema: %w", err)
	}
	r := schema.Resource{Schema: *combined, ReadContext: w.wrap(func(ctx context.Context, m Metadata) error {
		return w.resource.Read().Func(ctx, m)
	})}
	if v, ok := w.resource.(WithUpdate); ok {
		r.UpdateContext = w.wrap(func(ctx context.Context, m Metadata) error { return v.Update().Func(ctx, m) })
	}
	return &r, nil
}

func (w *Wrapper) wrap(f func(context.Context, Metadata) error) func(context.Context, *schema.ResourceData, any) diag.Diagnostics {
	return func(ctx context.Context, d *schema.ResourceData, _ any) diag.Diagnostics {
		return diag.FromErr(f(ctx, Metadata{ResourceData: d}))
	}
}

func combine(arguments, attributes map[string]*schema.Schema) (*map[string]*schema.Schema, error) {
	out := make(map[string]*schema.Schema, 0)
	for k, v := range arguments {
		out[k] = v
	}
	for k, v := range attributes {
		if _, exists := out[k]; exists {
			return nil, fmt.Errorf("%q is there twice", k)
		}
		v.Computed = true
		out[k] = v
	}
	return &out, nil
}
