package input

import (
	"errors"
	"reflect"
	"strconv"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfvalue/tfvalue/internal/bind"
	"github.com/tfvalue/tfvalue/internal/paths"
	"github.com/tfvalue/tfvalue/internal/sdk/nullable"
	"github.com/tfvalue/tfvalue/internal/sdk/request"
	"github.com/tfvalue/tfvalue/internal/sdk/sdkdata"
	"github.com/tfvalue/tfvalue/internal/shape"
	"github.com/tfvalue/tfvalue/internal/tree"
)

var (
	errKeptBySDK   = errors.New("the SDK keeps this attribute itself; for the id, call d.SetId")
	errRefused     = errors.New("the SDK refused the value, and has logged why") // its own text may quote the value
	errNotComputed = errors.New("SetNew takes only Computed attributes of the SDK's schema")
)

// A pendingWrite has been checked, and is ready to be made.
type pendingWrite struct {
	attribute *request.Attribute
	value     tree.Value
	forSDK    any // as d.Set takes it
}

// Set writes x to a top-level attribute.
func Set(d *schema.ResourceData, name string, x any, names *bind.Names) error {
	v := Of(d)
	w, errs := v.prepareNamed(name, x, names, v.Request.Expected)
	if errs == nil {
		errs = w.commit(d.Set)
	}
	return below(name, errs)
}

// SetNew plans x for a Computed top-level attribute.
func SetNew(d *schema.ResourceDiff, name string, x any, names *bind.Names) error {
	v := Of(d)
	w, errs := v.prepareNamed(name, x, names, expectNothing)
	switch {
	case errs != nil:
	case !w.attribute.Field.Is(sdkdata.Computed | sdkdata.Undeclared):
		errs = paths.Fail(errNotComputed)
	default:
		errs = w.commit(d.SetNew)
	}
	return below(name, errs)
}

// expectNothing makes a plain zero a zero. A plan is the provider's own word, and no
// answer of an API that cannot say unset.
func expectNothing(string) tree.Value { return tree.Value{} }

func below(name string, errs paths.Errors) error {
	var located paths.Errors
	located.Add(paths.Attr(name), errs)
	if len(located) == 1 {
		return located[0]
	}
	return located.Err()
}

// SetAll writes each field of the struct x. It checks them all before it writes any.
func SetAll(d *schema.ResourceData, x any, names *bind.Names) error {
	v, options := Of(d), bind.Options{Names: names, ForSet: true}
	whole, err := v.shape()
	if err != nil {
		return paths.At(err)
	}
	if reflect.Indirect(reflect.ValueOf(x)).Kind() != reflect.Struct {
		return paths.Failf("%w: SetAll needs a struct or a pointer to one", paths.ErrType).Err()
	}
	attributes, errs := bind.Attributes(reflect.TypeOf(x), whole, options)
	if errs != nil {
		return errs.Err()
	}
	object, errs := bind.From(x, whole, options)
	if errs != nil {
		return errs.Err()
	}
	writes := make([]pendingWrite, 0, len(attributes))
	for _, name := range attributes {
		a, err := v.Request.Attribute(d, name)
		if err == nil && v.isOutsideSchema(a) {
			continue
		}
		w, below := pendingWrite{}, paths.FailEach(err)
		if err == nil {
			w, below = prepare(a, object.Attr(name), v.Request.Expected)
		}
		writes = append(writes, w)
		errs.Add(paths.Attr(name), below)
	}
	if errs != nil {
		return errs.Err()
	}
	for _, w := range writes {
		errs.Add(paths.Attr(w.attribute.Name), w.commit(d.Set))
	}
	if id := object.Attr("id").Flat(); id.Kind() == shape.String && !sdkdata.IsBlank(id) && id.State() == tree.Known {
		d.SetId(id.Text())
	}
	return errs.Err()
}

func (v View) prepareNamed(name string, x any, names *bind.Names, expected func(name string) tree.Value) (pendingWrite, paths.Errors) {
	if v.Request == nil {
		return pendingWrite{}, paths.Fail(paths.ErrUnavailable)
	}
	a, err := v.Request.Attribute(v.Data, name)
	switch {
	case err != nil:
		return pendingWrite{}, paths.Fail(err)
	case v.isOutsideSchema(a):
		return pendingWrite{}, paths.Fail(errKeptBySDK)
	case isReadyForSDK(a.Field, x):
		return pendingWrite{attribute: a, forSDK: x}, nil
	}
	given, errs := bind.From(x, a.Shape, bind.Options{Names: names, ForSet: true})
	if errs != nil {
		return pendingWrite{}, errs
	}
	return prepare(a, given, expected)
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

func prepare(a *request.Attribute, given tree.Value, expected func(name string) tree.Value) (w pendingWrite, errs paths.Errors) {
	w = pendingWrite{attribute: a, value: given}
	if a.Native != nil {
		w.value, errs = a.Native.Storable(given, expected(a.Name))
		return w, errs
	}
	// Only a plain blank is read in the light of what is expected, and finding that takes time.
	mayHoldPlainBlank := given.IsPlain() || given.Len() > 0
	if a.Field.Holds(sdkdata.Nullable) && mayHoldPlainBlank {
		w.value = nullable.ResolveWrite(a.Field, given, expected(a.Name))
	}
	w.forSDK, errs = sdkdata.ToGo(a.Field, w.value)
	return w, errs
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
