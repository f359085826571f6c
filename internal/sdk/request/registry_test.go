package request

import (
	"errors"
	"runtime"
	"testing"
	"time"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfvalue/tfvalue/internal/sdk/sdkdata"
)

func newData() *schema.ResourceData {
	return (&schema.Resource{Schema: map[string]*schema.Schema{"name": {Type: schema.TypeString, Optional: true}}}).TestResourceData()
}

func TestEachDFindsItsOwnRequestAlsoAfterItsCallback(t *testing.T) {
	requests := map[*schema.ResourceData]*Request{newData(): new(Request), newData(): new(Request)}
	check := func(when string) {
		for d, want := range requests {
			if _, got, _ := Of(d); got != want {
				t.Errorf("%s, a d has found another request", when)
			}
		}
	}
	defer check("after the callbacks")
	for d, r := range requests {
		defer r.Bind(d)()
	}
	check("in the callbacks")
}

func TestNoDIsReadUnderAnSDKThatLacksAPrivateField(t *testing.T) {
	sdkdata.ErrUnsupported = errors.New("unsupported")
	defer func() { sdkdata.ErrUnsupported = nil }()
	if _, r, err := Of(newData()); r != nil || err != sdkdata.ErrUnsupported {
		t.Errorf("got %v", err)
	}
}

func TestAWrapperOfDFindsTheRequestOfTheDInside(t *testing.T) {
	d, want := newData(), new(Request)
	defer want.Bind(d)()
	if inside, got, err := Of(struct{ *schema.ResourceData }{d}); inside != d || got != want {
		t.Errorf("got a %T and another request: %v", inside, err)
	}
}

func TestARequestGoesWithItsD(t *testing.T) {
	gone := make(chan struct{})
	r := new(Request)
	runtime.AddCleanup(r, func(gone chan struct{}) { close(gone) }, gone)
	r.Bind(newData())()
	for range 100 {
		runtime.GC()
		select {
		case <-gone:
			return
		case <-time.After(10 * time.Millisecond):
		}
	}
	t.Error("the request was never collected")
}
