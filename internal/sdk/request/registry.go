package request

// Most callbacks have no context that could carry their request, so it is found by the
// address of their d.

import (
	"context"
	"reflect"
	"runtime"
	"sync"
	"sync/atomic"
	"weak"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfvalue/tfvalue/internal/sdk/sdkdata"
)

// Every read looks here, and a sync.Map would take as long as all the rest of the read.
var registry = struct {
	sync.RWMutex
	byAddress map[uintptr]*entry
	// latest is found without the lock. A callback does most of its reading as soon as it
	// starts, and then waits for its API.
	latest atomic.Pointer[entry]
}{byAddress: make(map[uintptr]*entry)}

type entry struct {
	address uintptr
	request *Request
	// isAlive is nil under NewServer, where an entry lasts as long as the callback.
	// Otherwise it lasts as long as d, whose address may be reused before the cleanup runs.
	isAlive func() bool
}

// addressOf is 0 for a Data of the caller's own.
func addressOf(d sdkdata.Data) uintptr {
	switch d.(type) {
	case *schema.ResourceData, *schema.ResourceDiff:
		return uintptr(reflect.ValueOf(d).UnsafePointer())
	}
	return 0
}

// Of returns the request that d serves, or nil if d is nil.
func Of(d sdkdata.Data) *Request {
	address, e := addressOf(d), registry.latest.Load()
	if e == nil || e.address != address {
		registry.RLock()
		e = registry.byAddress[address]
		registry.RUnlock()
	}
	if e != nil && (e.isAlive == nil || e.isAlive()) {
		return e.request
	}
	if sdkdata.IsNil(d) {
		return nil
	}
	r := fromData(d)
	switch d := d.(type) {
	case *schema.ResourceData:
		registerWhileAlive(r, d)
	case *schema.ResourceDiff:
		registerWhileAlive(r, d)
	}
	return r
}

func registerWhileAlive[D any](r *Request, d *D) {
	owner, address := weak.Make(d), uintptr(reflect.ValueOf(d).UnsafePointer())
	remove := register(&entry{address: address, request: r, isAlive: func() bool { return owner.Value() != nil }})
	runtime.AddCleanup(d, func(remove func()) { remove() }, remove)
}

// register adds an entry. remove leaves alone one that has since taken its address.
func register(e *entry) (remove func()) {
	registry.Lock()
	defer registry.Unlock()
	registry.byAddress[e.address] = e
	registry.latest.Store(e)
	return func() {
		registry.Lock()
		defer registry.Unlock()
		registry.latest.CompareAndSwap(e, nil)
		if registry.byAddress[e.address] == e {
			delete(registry.byAddress, e.address)
		}
	}
}

// Bind lets the d of a callback find r, until release is called.
func (r *Request) Bind(callback Callback) (release func()) {
	r.Callback = callback
	return register(&entry{address: addressOf(callback.Data), request: r})
}

type contextKey struct{}

// Attach returns a context that carries r, which may be nil, through the SDK to its callbacks.
func (r *Request) Attach(ctx context.Context) context.Context {
	return context.WithValue(ctx, contextKey{}, r)
}

// From returns the request that ctx carries, or nil.
func From(ctx context.Context) *Request {
	r, _ := ctx.Value(contextKey{}).(*Request)
	return r
}
