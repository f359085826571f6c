package subject

import (
	"sync"
	"time"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfvalue/tfvalue/convert"
	"github.com/tfvalue/tfvalue/sdkv2"
	"github.com/tfvalue/tfvalue/types"
)

// An Answer is what an API gives, whatever it was sent.
type Answer struct {
	mu sync.Mutex
	x  any
}

// Is sets what the API gives from now on.
func (a *Answer) Is(x any) {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.x = x
}

// WrittenTo has Read write the answer to the attribute v.
func (a *Answer) WrittenTo(thing *Thing, options ...convert.Option) *Thing {
	return thing.ReadsWith(func(d *schema.ResourceData) error {
		a.mu.Lock()
		defer a.mu.Unlock()
		return sdkv2.Set(d, "v", a.x, options...)
	})
}

// Answering returns a thing whose API gives one answer for the Native attribute it.
func Answering(native *types.Block, answer any) *Thing {
	return NewThing(Fields{}, sdkv2.Extension{Native: native}).ReadsWith(func(d *schema.ResourceData) error { return sdkv2.Set(d, "it", answer) })
}

// ViaDuration keeps a time.Duration in a string.
var ViaDuration = convert.Via(time.ParseDuration, func(d time.Duration) (string, error) { return d.String(), nil })

// PlainBlock is a block of FlagAndNumber whose flag cannot say unset.
type PlainBlock struct {
	N    int  `cty:"n"`
	Flag bool `cty:"flag"`
}

// PointerBlock is one whose flag can.
type PointerBlock struct {
	N    int   `cty:"n"`
	Flag *bool `cty:"flag"`
}
