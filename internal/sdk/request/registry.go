package request

// Most callbacks have no context that could carry their request, so it is found by the
// address of their d.

import (
	"fmt"
	"reflect"
	"runtime"
	"sync"
	"sync/atomic"
	"unsafe"
	"weak"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfvalue/tfvalue/internal/paths"
	"github.com/tfvalue/tfvalue/internal/sdk/sdkdata"
)

// Every read looks here, and a sync.Map would take as long as all the rest of the read.
var registry = struct {
	sync.RWMutex
	byAddress map[uintptr]entry
	// running is a shortcut that spares the lock. A callback does most of its reading as soon
	// as it starts, and then waits for its API.
	running atomic.Pointer[callback]
}{byAddress: make(map[uintptr]entry)}

// An entry lasts as long as its d, and not only as long as the callback: a function that
// retry.RetryContext runs goes on reading d after its Create has timed out.
type entry struct {
	request *Request
	owner   weak.Pointer[byte] // the address of a d may be reused before its cleanup runs
}

type callback struct {
	data    sdkdata.Data
	request *Request
}

var errNoData = fmt.Errorf("%w: d is nil, or wraps no *schema.ResourceData or *schema.ResourceDiff", paths.ErrUnavailable)

// Of returns the SDK's own d that d is or wraps, and the request that it serves.
func Of(d sdkdata.Data) (sdkdata.Data, *Request, error) {
	if running := registry.running.Load(); running != nil && running.data == d {
		return d, running.request, nil
	}
	start := startOf(d)
	if start == nil {
		d = sdkdata.Unwrap(d)
		start = startOf(d)
	}
	switch {
	case sdkdata.ErrUnsupported != nil:
		return nil, nil, sdkdata.ErrUnsupported
	case start == nil:
		return nil, nil, errNoData
	}
	registry.RLock()
	e := registry.byAddress[uintptr(unsafe.Pointer(start))]
	registry.RUnlock()
	if e.owner.Value() == start {
		return d, e.request, nil
	}
	r := fromData(d)
	register(start, r)
	return d, r, nil
}

// startOf points to the first byte of a d of the SDK's own, and is nil for any other.
func startOf(d sdkdata.Data) *byte {
	switch d.(type) {
	case *schema.ResourceData, *schema.ResourceDiff:
		return (*byte)(reflect.ValueOf(d).UnsafePointer())
	}
	return nil
}

func register(start *byte, r *Request) {
	address, e := uintptr(unsafe.Pointer(start)), entry{r, weak.Make(start)}
	registry.Lock()
	defer registry.Unlock()
	registry.byAddress[address] = e
	runtime.AddCleanup(start, func(e entry) {
		registry.Lock()
		defer registry.Unlock()
		if registry.byAddress[address] == e {
			delete(registry.byAddress, address)
		}
	}, e)
}

// Bind lets d find r from now on. Call finish when the callback returns.
func (r *Request) Bind(d sdkdata.Data) (finish func()) {
	register(startOf(d), r)
	running := &callback{d, r}
	registry.running.Store(running)
	return func() { registry.running.CompareAndSwap(running, nil) }
}
