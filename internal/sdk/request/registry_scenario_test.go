package request_test

import (
	"errors"
	"runtime"
	"strings"
	"sync"
	"testing"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfvalue/tfvalue/internal/testing/fixture"
	. "github.com/tfvalue/tfvalue/internal/testing/subject"
	"github.com/tfvalue/tfvalue/sdkv2"
	"github.com/tfvalue/tfvalue/sdkv2/sdktest"
	"github.com/tfvalue/tfvalue/value"
)

func TestADataThatWrapsNoDIsAnError(t *testing.T) {
	_, err := sdkv2.Input(struct{ sdkv2.Data }{}).At("name")
	Must(t, IsError(err, value.ErrUnavailable))
	Fails(t, err, "wraps no *schema.ResourceData")
}

func liveHeap() int64 {
	var stats runtime.MemStats
	for range 3 { // pools and cleanups take more than one
		runtime.GC()
		runtime.Gosched()
	}
	runtime.ReadMemStats(&stats)
	return int64(stats.HeapAlloc)
}

func TestCallsLeaveNothingBehind(t *testing.T) {
	fixture.SkipSlow(t)
	thing, calls := FlagThing(), 0
	thing.ReadContext = CRUD(func(d *schema.ResourceData) error {
		err := errors.Join(Has(sdkv2.Input(d), sdktest.Want{"flag": nil}), sdkv2.Set(d, "other", strings.Repeat("x", 1000)))
		if calls++; calls%3 == 1 {
			panic("boom")
		} else if calls%3 == 2 {
			return errors.New("boom")
		}
		return err
	})
	request := &tfprotov5.ReadResourceRequest{TypeName: "test_thing", CurrentState: &tfprotov5.DynamicValue{MsgPack: []byte("\x83\xa4flag\xc0\xa2id\xa1x\xa5other\xc0")}}
	for _, server := range []tfprotov5.ProviderServer{thing.Server(), thing.Provider.GRPCProvider()} {
		after := func(n int) int64 {
			for range n {
				func() {
					defer func() { _ = recover() }()
					_, _ = server.ReadResource(t.Context(), request)
				}()
			}
			return liveHeap()
		}
		// The caches of types have a fixed size, and fill up first.
		if warm, grown := after(3000), after(10_000); grown-warm > 30*10_000 {
			t.Errorf("%T: the heap grew by %d bytes", server, grown-warm)
		}
	}
	if calls != 26_000 {
		t.Errorf("Read ran %d times", calls)
	}
}

func TestConcurrentCallsEachFindTheirOwnRequest(t *testing.T) {
	thing := FlagThing()
	echo := CRUD(func(d *schema.ResourceData) error {
		d.SetId("id")
		return sdkv2.Set(d, "flag", fixture.Must(sdkv2.Input(d).At("flag")))
	})
	thing.CreateContext, thing.ReadContext, thing.UpdateContext = echo, echo, echo
	p := fixture.Must(sdktest.New(thing.Server(), ""))
	var wg sync.WaitGroup
	for range 8 {
		wg.Go(func() {
			if err := p.CheckTriState("test_thing", "flag", `flag = var.value`, true); err != nil {
				t.Error(err)
			}
		})
	}
	wg.Wait()
}
