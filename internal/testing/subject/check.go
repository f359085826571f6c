package subject

import (
	"errors"
	"fmt"
	"reflect"
	"runtime"
	"strings"
	"sync"
	"testing"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"

	"github.com/tfvalue/tfvalue"
	"github.com/tfvalue/tfvalue/convert"
	"github.com/tfvalue/tfvalue/internal/testing/tofutest"
	"github.com/tfvalue/tfvalue/sdkv2"
	"github.com/tfvalue/tfvalue/sdkv2/sdktest"
	"github.com/tfvalue/tfvalue/value"
)

// Must ends the test on an error.
func Must(t testing.TB, err error) {
	if t.Helper(); err != nil {
		t.Fatal(err)
	}
}

// Fails checks that there is an error, and that its text has about in it.
func Fails(t testing.TB, err error, about string) {
	if t.Helper(); err == nil || !strings.Contains(err.Error(), about) {
		t.Errorf("got %v, want an error about %q", err, about)
	}
}

// IsError returns nil if err is the wanted one.
func IsError(err, wanted error) error {
	if !errors.Is(err, wanted) {
		return fmt.Errorf("got %v, want %v", err, wanted)
	}
	return nil
}

// Has checks a view from inside a callback.
func Has(v value.Value, w sdktest.Want) error {
	return sdktest.Step{Name: "in a callback", State: v}.Check(sdktest.None, w)
}

// Warns checks that the step has a warning with about in it.
func Warns(t testing.TB, step sdktest.Step, about string) {
	t.Helper()
	for _, d := range step.Diagnostics {
		if d.Severity == tfprotov5.DiagnosticSeverityWarning && strings.Contains(d.Summary+d.Detail, about) {
			return
		}
	}
	t.Errorf("%s: no warning about %q", step.Name, about)
}

func HasNoWarning(t testing.TB, step sdktest.Step) {
	t.Helper()
	for _, d := range step.Diagnostics {
		if d.Severity == tfprotov5.DiagnosticSeverityWarning {
			t.Errorf("%s: unwanted warning: %s: %s", step.Name, d.Summary, d.Detail)
		}
	}
}

// ApplyDespiteWarnings is for a provider that is meant to draw one of the warnings on
// which Check fails.
func ApplyDespiteWarnings(r *tofutest.Run, body string, action sdktest.Action) sdktest.Step {
	r.Helper()
	step := r.TryApply(body)
	Must(r, step.Err())
	if step.Action != action {
		r.Fatalf("%s: want action %s, found %s", step.Name, action, step.Action)
	}
	return step
}

// Sightings keeps what callbacks saw. Under the CLI they run on other goroutines.
type Sightings struct {
	mu   sync.Mutex
	errs []error
}

// Add notes that a callback ran, and what it found wrong.
func (s *Sightings) Add(err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.errs = append(s.errs, err)
}

// Check fails if a callback saw something wrong, or if none ran.
func (s *Sightings) Check(t testing.TB) {
	t.Helper()
	s.mu.Lock()
	defer s.mu.Unlock()
	if len(s.errs) == 0 {
		t.Error("the callback never ran")
	}
	for _, err := range s.errs {
		Must(t, err)
	}
	s.errs = nil
}

// ReadsAs checks the scalar at path in each way that there is to read it.
func ReadsAs[T value.Scalar](d sdkv2.Data, path string, wanted value.Optional[T]) error {
	var errs []error
	for way, read := range waysToRead[T]() {
		got, err := read(d, path)
		if err != nil {
			errs = append(errs, fmt.Errorf("%s by %s: %w", path, way, err))
		} else if got != wanted {
			errs = append(errs, fmt.Errorf("%s by %s: got %q, want %q", path, way, got, wanted))
		}
	}
	return errors.Join(errs...)
}

func waysToRead[T value.Scalar]() map[string]func(sdkv2.Data, string) (value.Optional[T], error) {
	return map[string]func(sdkv2.Data, string) (value.Optional[T], error){
		"Get": func(d sdkv2.Data, path string) (value.Optional[T], error) { return value.Get[T](sdkv2.Input(d), path) },
		"At": func(d sdkv2.Data, path string) (value.Optional[T], error) {
			v, err := sdkv2.Input(d).At(path)
			if err != nil {
				return value.Null[T](), err
			}
			return value.Get[T](v, "")
		},
		"Decode": func(d sdkv2.Data, path string) (got value.Optional[T], err error) {
			mistake := MistakeOf(func() { got, err = tfvalue.Decode[value.Optional[T]](d, path) })
			return got, errors.Join(err, mistake)
		},
		"convert.To": func(d sdkv2.Data, path string) (value.Optional[T], error) {
			v, err := sdkv2.Input(d).At(path)
			if err != nil {
				return value.Null[T](), err
			}
			return convert.To[value.Optional[T]](v)
		},
		"the top-level attribute": func(d sdkv2.Data, path string) (value.Optional[T], error) {
			name, rest := SplitTop(path)
			top, err := sdkv2.Input(d).At(name)
			if err != nil {
				return value.Null[T](), err
			}
			return value.Get[T](top, rest)
		},
	}
}

// SplitTop splits a path after its top-level name.
func SplitTop(path string) (name, rest string) {
	end := strings.IndexAny(path, ".[")
	if end < 0 {
		return path, ""
	}
	return path[:end], strings.TrimPrefix(path[end:], ".")
}

// MistakeOf returns the error with which package tfvalue stops f, or nil.
func MistakeOf(f func()) (err error) {
	defer func() {
		if p := recover(); p != nil {
			err = p.(*value.Error)
		}
	}()
	f()
	return nil
}

// ChangeIs checks Changed at each path.
func ChangeIs(d sdkv2.Data, wanted bool, paths ...string) error {
	var errs []error
	for _, path := range paths {
		if changed := tfvalue.Changed(d, path); changed != wanted {
			errs = append(errs, fmt.Errorf("%s in a %T: Changed is %v", path, d, changed))
		}
	}
	return errors.Join(errs...)
}

// SetChangeIs checks how many elements the set at path gains and loses.
func SetChangeIs[T any](d sdkv2.Data, path string, wantAdded, wantRemoved int) error {
	added, removed := tfvalue.GetSetChange[T](d, path)
	if len(added) != wantAdded || len(removed) != wantRemoved {
		return fmt.Errorf("%s in a %T: got +%d -%d, want +%d -%d", path, d, len(added), len(removed), wantAdded, wantRemoved)
	}
	return nil
}

// AllocatedBy returns the bytes and the objects that f allocates. It counts those of
// every goroutine, so its test must not be parallel.
func AllocatedBy(f func()) (bytes, objects uint64) {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	f()
	runtime.ReadMemStats(&after)
	return after.TotalAlloc - before.TotalAlloc, after.Mallocs - before.Mallocs
}

// Equal checks what was read at path.
func Equal[T any](path string, got, wanted T) error {
	if !reflect.DeepEqual(got, wanted) {
		return fmt.Errorf("%s: got %#v, want %#v", path, got, wanted)
	}
	return nil
}

// GetChangeIs checks both sides of the scalar at path.
func GetChangeIs[T value.Scalar](d sdkv2.Data, path string, before, after value.Optional[T]) error {
	if change := tfvalue.GetChange[T](d, path); change.Old != before || change.New != after {
		return fmt.Errorf("%s in a %T: got %q, want %q to %q", path, d, change, before, after)
	}
	return nil
}

// PanicOf returns what f panics with, or nil.
func PanicOf(f func()) (p any) {
	defer func() { p = recover() }()
	f()
	return nil
}

// IsRefused checks that NewServer refuses the thing's Extension, and says which resource has it.
func (thing *Thing) IsRefused(t testing.TB, about string) {
	t.Helper()
	_, err := sdkv2.NewServer(thing.Provider, sdkv2.Options{Resources: map[string]sdkv2.Extension{"test_thing": thing.Extension}})
	Fails(t, err, "resource test_thing: ")
	Fails(t, err, about)
}
