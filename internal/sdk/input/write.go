package input

import (
	"errors"
	"reflect"
	"strconv"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfvalue/tfvalue/internal/bind"
	"github.com/tfvalue/tfvalue/internal/paths"
	"github.com/tfvalue/tfvalue/internal/sdk/request"
	"github.com/tfvalue/tfvalue/internal/sdk/sdkdata"
	"github.com/tfvalue/tfvalue/internal/shape"
	"github.com/tfvalue/tfvalue/internal/tree"
)

var (
	errKeptBySDK   = errors.New("the SDK keeps this attribute itself; for the id, call d.SetId")
	errRefused     = errors.New("the SDK refused the value, and has logged why") // its own text may quote the value
	errNested      = errors.New("the SDK cannot write a nested attribute; write the whole top-level attribute that holds it")
	errNotComputed = errors.New("SetNew takes only Computed attributes of the SDK's schema")
)

// A pendingWrite has been checked, and is ready to be made.
type pendingWrite struct {
	attribute *request.Attribute
	value     tree.Value
	forSDK    any // as d.Set takes it
}

// Set writes x to a top-level attribute.
func Set(d *schema.ResourceData, name string, x any, options bind.Options) error {
	w, errs := Of(d).prepareNamed(name, x, options)
	if errs == nil {
		errs = w.commit(d.Set)
	}
	return below(name, errs)
}

// SetNew plans x for a Computed top-level attribute.
func SetNew(d *schema.ResourceDiff, name string, x any, options bind.Options) error {
	w, errs := Of(d).prepareNamed(name, x, options)
	switch {
	case errs != nil:
	case !w.attribute.Field.Is(sdkdata.Computed | sdkdata.Undeclared):
		errs = paths.Fail(errNotComputed)
	default:
		errs = w.commit(d.SetNew)
	}
	return below(name, errs)
}

func below(name string, errs paths.Errors) error {
	var located paths.Errors
	located.Add(paths.Attr(name), errs)
	if len(located) == 1 {
		return located[0]
	}
	return located.Err()
}

// SetAll writes each field of the struct x. It checks them all before it writes any.
func SetAll(d *schema.ResourceData, x any, options bind.Options) error {
	v := Of(d)
	whole, err := v.shape()
	if err != nil {
		return paths.At(err)
	}
	sources, errs := bind.SourcesOf(x, whole, options)
	writes, id := make([]pendingWrite, 0, len(sources)), ""
	for _, source := range sources {
		a, err := v.Request.Attribute(source.Name)
		below := paths.FailEach(err)
		if source.Name == "id" {
			id, below = source.ID()
		}
		if below == nil && !a.Field.Is(sdkdata.Undeclared) {
			var w pendingWrite
			w, below = v.prepare(a, source)
			writes = append(writes, w)
		}
		errs.Add(paths.Attr(source.Name), below)
	}
	if errs != nil {
		return errs.Err()
	}
	for _, w := range writes {
		errs.Add(paths.Attr(w.attribute.Name), w.commit(d.Set))
	}
	if id != "" {
		d.SetId(id)
	}
	return errs.Err()
}

func (v View) prepareNamed(name string, x any, options bind.Options) (pendingWrite, paths.Errors) {
	if v.Request == nil {
		return pendingWrite{}, paths.Fail(v.Err())
	}
	a, err := v.Request.Attribute(name)
	if err != nil {
		if _, _, errOfFirst := v.Find(name); errOfFirst == nil {
			err = errNested
		}
		return pendingWrite{}, paths.Fail(err)
	}
	switch {
	case a.Field.Is(sdkdata.Undeclared):
		return pendingWrite{}, paths.Fail(errKeptBySDK)
	case options == bind.Options{} && isReadyForSDK(a.Field, x):
		return pendingWrite{attribute: a, forSDK: x}, nil
	}
	return v.prepare(a, bind.SourceOf(name, x, a.Shape, options))
}

// isReadyForSDK is a shortcut for most writes: d.Set takes x as it is, and x has no null
// that we would have to remember.
func isReadyForSDK(f *sdkdata.Field, x any) bool {
	if f == nil || f.Is(sdkdata.Nullable) {
		return false
	}
	if v := reflect.ValueOf(x); v.Kind() == reflect.Pointer && v.IsNil() {
		return false
	}
	switch x.(type) {
	case string, *string:
		return f.Shape.Kind == shape.String
	case bool, *bool:
		return f.Shape.Kind == shape.Bool
	case int, *int, int32, *int32:
		return f.Is(sdkdata.Integer)
	case int64, *int64:
		return f.Is(sdkdata.Integer) && strconv.IntSize == 64
	}
	return false
}

func (v View) prepare(a *request.Attribute, source bind.Source) (w pendingWrite, errs paths.Errors) {
	w.attribute = a
	there := func(leavesOut bool) (tree.Value, bind.Zeros) { return v.there(a, leavesOut) }
	if a.Native != nil {
		w.value, errs = a.Native.Write(source, there)
	} else if w.value, errs = source.Write(declared{a.Field}, there); errs == nil {
		w.forSDK, errs = sdkdata.ToGo(a.Field, w.value)
	}
	return w, errs
}

// there is the bind.There of an attribute.
func (v View) there(a *request.Attribute, leavesOut bool) (tree.Value, bind.Zeros) {
	expected := v.Request.Expected(a.Name)
	switch {
	case v.Request.Phase == request.Planning:
		// A plan is the provider's own word, and no answer of an API that cannot say unset.
		return v.Whole(Current, a), bind.ExactZeros
	case expected.State() == tree.Unavailable:
		return v.Whole(Current, a), bind.IgnoreBlanks
	case leavesOut && (a.Written.Load() != nil || a.Native == nil && v.IsWritten(a)):
		if current := v.Whole(Current, a); current.Len() > 0 {
			return current, bind.KeepBlanks
		}
	}
	return expected, bind.KeepBlanks
}

// declared is the bind.Schema of an attribute of the SDK's.
type declared struct{ *sdkdata.Field }

func (d declared) Traits() bind.Traits {
	return bind.Traits{
		TellsNull: d.Is(sdkdata.Nullable),
		Optional:  d.Name != "" && d.Schema.Optional && !d.Is(sdkdata.Defaulted),
		Required:  d.Schema.Required,
		Computed:  d.Schema.Computed,
		Rewritten: d.Is(sdkdata.Respelt),
	}
}

func (d declared) Child(name string) bind.Schema {
	if d.Elem != nil {
		return declared{d.Elem}
	}
	return declared{d.Attr(name)}
}

func (w *pendingWrite) commit(set func(name string, x any) error) paths.Errors {
	if w.attribute.Native == nil {
		if err := callSDK(set, w.attribute.Name, w.forSDK); err != nil {
			return paths.Fail(err)
		}
	}
	if w.value.State() == tree.Unavailable {
		w.attribute.Written.Store(nil)
		return nil
	}
	written := w.value
	w.attribute.Written.Store(&written)
	return nil
}

func callSDK(set func(name string, x any) error, name string, x any) (err error) {
	defer sdkdata.CatchPanic(&err)
	if set(name, x) != nil {
		return errRefused
	}
	return nil
}
