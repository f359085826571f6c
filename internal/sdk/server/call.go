package server

import (
	"context"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfvalue/tfvalue/internal/sdk/input"
	"github.com/tfvalue/tfvalue/internal/sdk/request"
	"github.com/tfvalue/tfvalue/internal/sdk/sdkdata"
	"github.com/tfvalue/tfvalue/internal/tree"
)

// A call is a request, with what the provider's callback has left behind.
type call struct {
	*request.Request // nil for a type that the SDK is left to deal with alone

	data      sdkdata.Data           // the d of the callback; nil if none has run
	uncleared request.Attributes     // what CustomizeDiff's calls of Clear have left of Proposed
	imported  []*schema.ResourceData // what an importer returned
}

func newCall(r *request.Request) *call { return &call{Request: r} }

type callKey struct{}

// attach returns a context that carries c through the SDK to its callbacks.
func (c *call) attach(ctx context.Context) context.Context {
	return context.WithValue(ctx, callKey{}, c)
}

// enter ties the d of a callback to the call that ctx carries. Call finish when it returns.
func enter(ctx context.Context, d sdkdata.Data) (c *call, finish func()) {
	c, ok := ctx.Value(callKey{}).(*call)
	if !ok || c.Request == nil {
		return new(call), func() {}
	}
	c.data = d
	return c, c.Bind(d)
}

func (c *call) view() input.View { return input.View{Data: c.data, Request: c.Request} }

// A write is what a callback has written to an attribute.
type write struct {
	value tree.Value // unavailable if it wrote nothing
	bySet bool       // with our Set or SetNew, and not with the SDK's alone
}

func (c *call) writeTo(name string) write {
	a, err := c.Attribute(name)
	if err != nil || c.data == nil {
		return write{}
	}
	bySet := a.Written.Load() != nil
	if !bySet && (a.Native != nil || !c.view().IsWritten(a)) {
		return write{}
	}
	return write{c.view().Whole(input.Current, a), bySet}
}

func (w write) wasMade() bool { return w.value.State() != tree.Unavailable }

// or returns what was written, and unwritten if nothing was.
func (w write) or(unwritten tree.Value) tree.Value {
	if w.wasMade() {
		return w.value
	}
	return unwritten
}
