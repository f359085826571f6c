package sdkv2

import (
	"reflect"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"weak"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
)

// A record is what we know about one d. Most callbacks have no context to carry
// it, so records are found by the address of d.
type record struct {
	address uintptr

	// Under NewServer the record has a call, and lasts as long as the callback.
	call *call

	// Otherwise it lasts as long as d, and caches what is costly to ask d for.
	alive func() bool
	null  [3]atomic.Bool
	model atomic.Pointer[model]
}

// The lists in a bucket are replaced, never changed, so every read of every view
// can look here without a lock.
var registry struct {
	sync.Mutex
	buckets [1 << bucketBits]atomic.Pointer[[]*record]
}

const bucketBits = 10

func bucketOf(address uintptr) *atomic.Pointer[[]*record] {
	return &registry.buckets[uint64(address)*0x9e3779b97f4a7c15>>(64-bucketBits)]
}

// addressOf is 0 for a Data of the caller's own.
func addressOf(d Data) uintptr {
	switch d.(type) {
	case *schema.ResourceData, *schema.ResourceDiff:
		return uintptr(reflect.ValueOf(d).UnsafePointer())
	}
	return 0
}

// recordOf returns the newest record of d, or nil.
func recordOf(d Data) *record {
	address := addressOf(d)
	if records := bucketOf(address).Load(); records != nil {
		for _, r := range *records {
			// The address of a collected d may be reused before its cleanup runs.
			if r.address == address && (r.call != nil || r.alive()) {
				return r
			}
		}
	}
	return nil
}

func ensureRecord(d Data) *record {
	if r := recordOf(d); r != nil {
		return r
	}
	r := &record{address: addressOf(d)}
	switch d := d.(type) {
	case *schema.ResourceData:
		registerWhileAlive(r, d)
	case *schema.ResourceDiff:
		registerWhileAlive(r, d)
	}
	return r
}

func registerWhileAlive[D any](r *record, d *D) {
	owner := weak.Make(d)
	r.alive = func() bool { return owner.Value() != nil }
	runtime.AddCleanup(d, (*record).unregister, r)
	r.register()
}

func (r *record) register() {
	r.editBucket(func(records []*record) []*record { return slices.Insert(records, 0, r) })
}

func (r *record) unregister() {
	r.editBucket(func(records []*record) []*record {
		return slices.DeleteFunc(records, func(other *record) bool { return other == r })
	})
}

func (r *record) editBucket(edit func([]*record) []*record) {
	registry.Lock()
	defer registry.Unlock()
	bucket := bucketOf(r.address)
	var records []*record
	if old := bucket.Load(); old != nil {
		records = slices.Clone(*old)
	}
	if records = edit(records); len(records) == 0 {
		bucket.Store(nil)
	} else {
		bucket.Store(&records)
	}
}

// callOf returns the request that d serves under NewServer, or nil.
func callOf(d Data) *call {
	if r := recordOf(d); r != nil {
		return r.call
	}
	return nil
}
