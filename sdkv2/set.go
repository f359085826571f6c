package sdkv2

import (
	"errors"
	"reflect"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfvalue/tfvalue/convert"
	"github.com/tfvalue/tfvalue/internal/paths"
	"github.com/tfvalue/tfvalue/internal/shape"
	"github.com/tfvalue/tfvalue/internal/tags"
	"github.com/tfvalue/tfvalue/internal/tree"
)

// Set writes x, which is anything that [convert.From] takes, to the top-level
// attribute or block name. A nil slice of blocks is no blocks, and an unknown is
// an error. On error nothing is written.
//
// It writes through to d, and the last write wins, whichever function made it.
// Under [NewServer] it stores null exactly on Nullable and Native paths; elsewhere
// it is a typed d.Set.
func Set(d *schema.ResourceData, name string, x any) error {
	s, err := rootShape(d)
	if err != nil {
		return paths.At(err, paths.Attr(name))
	}
	i, ok := s.Find(name)
	if !ok {
		return s.NoAttribute(name)
	}
	if isOutsideSchema(d, name) {
		return paths.At(errors.New("the SDK keeps this attribute itself; for the id, call d.SetId"), paths.Attr(name))
	}
	v, err := convert.From(x, s.Fields[i].Type())
	if err != nil {
		return paths.FailEach(err, paths.Attr(name)).Err()
	}
	return setEach(d, []string{name}, []tree.Value{tree.Value(v)})
}

// SetAll calls [Set] for each tagged field of x, a struct or a pointer to one.
// Other attributes keep their values. A field tagged id goes to d.SetId, unless it
// is empty, and the timeouts are skipped. All fields are checked before any is
// written.
func SetAll(d *schema.ResourceData, x any) error {
	s, err := rootShape(d)
	if err != nil {
		return paths.At(err)
	}
	source := reflect.Indirect(reflect.ValueOf(x))
	if source.Kind() != reflect.Struct {
		return paths.Failf("%w: SetAll needs a struct or a pointer to one", paths.ErrType).Err()
	}
	fields, errs := tags.Fields(source.Type())
	if len(fields)+len(errs) == 0 {
		return paths.Failf("%w: %s has no field with a cty tag", paths.ErrType, source.Type()).Err()
	}
	object, err := convert.From(x, s.Type())
	if err != nil {
		return err
	}
	var id string
	var names []string
	var values []tree.Value
	for _, f := range fields {
		v := tree.Value(object).Attr(f.Name).Flat()
		if f.Name == "id" && v.State() == tree.Known && v.Kind() == shape.String {
			id = v.Text()
		}
		if !isOutsideSchema(d, f.Name) {
			names, values = append(names, f.Name), append(values, v)
		}
	}
	if err = setEach(d, names, values); err == nil && id != "" {
		d.SetId(id)
	}
	return err
}

func setEach(d *schema.ResourceData, names []string, values []tree.Value) error {
	c := callOf(d)
	var errs paths.Errors
	goValues := make([]any, len(names))
	for i, name := range names {
		below := tree.Unknowns(values[i])
		switch {
		case below != nil:
		case c != nil && c.resource.natives[name] != nil:
			values[i], below = c.prepareNative(name, values[i])
		default:
			goValues[i], below = toSDK(d, name, values[i])
		}
		errs.Add(paths.Attr(name), below)
	}
	if errs != nil {
		return errs.Err()
	}
	for i, name := range names {
		if c == nil || c.resource.natives[name] == nil {
			if err := setSDK(d, name, goValues[i]); err != nil {
				return paths.At(err, paths.Attr(name))
			}
		}
		if c != nil {
			c.write(name, values[i])
		}
	}
	return nil
}

func setSDK(d *schema.ResourceData, name string, x any) (err error) {
	defer catchSDKPanic(&err)
	if d.Set(name, x) != nil {
		return errors.New("the SDK refused the value, and has logged why") // its text may quote the value
	}
	return nil
}
