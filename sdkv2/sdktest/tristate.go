package sdktest

import (
	"errors"
	"fmt"

	"github.com/zclconf/go-cty/cty"

	"github.com/tfvalue/tfvalue/convert"
	"github.com/tfvalue/tfvalue/internal/tree"
	"github.com/tfvalue/tfvalue/value"
)

// CheckTriState runs the six changes of the attribute at path among unset, its
// zero, and nonZero. In body, var.value stands for the attribute's value:
//
//	p.CheckTriState("sdwan_edge", "advertise", `advertise = var.value`, true)
//
// Each change has a resource of its own, which is destroyed after it. The error
// joins one error for each change that was not planned, stored another value, or
// left a further plan that is not empty.
func (p *Provider) CheckTriState(typeName, path, body string, nonZero any) error {
	var states [3]value.Value
	setUp := run("check "+typeName, func(w *work) {
		w.use(p, p.schemaOf(w, typeName, false))
		unset, err := value.Value(w.null()).At(path)
		w.must(err)
		set, err := convert.From(nonZero, unset.Type())
		w.must(err)
		zero := tree.ZeroOf(tree.Value(set).Shape())
		if set.IsNull() || set.Equal(value.Value(zero)) || zero.State() == tree.Null {
			w.must(errors.New("nonZero must be a bool, number, string or collection other than null, zero or empty"))
		}
		states = [3]value.Value{unset, value.Value(zero), set}
	})
	if err := setUp.Err(); err != nil {
		return err
	}
	name := func(v value.Value) string {
		if v.IsNull() {
			return "unset"
		}
		return setUp.show(path, v)
	}
	var errs []error
	for i, from := range states {
		for j, to := range states {
			if i == j {
				continue
			}
			if err := p.Resource(typeName).checkChange(path, body, from, to); err != nil {
				errs = append(errs, fmt.Errorf("%s -> %s: %w", name(from), name(to), err))
			}
		}
	}
	return errors.Join(errs...)
}

func (r *Resource) checkChange(path, body string, from, to value.Value) (err error) {
	set := func(v value.Value) {
		configured, _ := v.Cty() // it came from convert.From, or is blank
		r.variables = map[string]cty.Value{"var": cty.ObjectVal(map[string]cty.Value{"value": configured})}
	}
	defer func() { err = errors.Join(err, r.Destroy().Err()) }()
	set(from)
	if err := r.Apply(body).Err(); err != nil {
		return err
	}
	set(to)
	change, action := r.Apply(body), Update
	if change.Action == Replace {
		action = Replace
	}
	if change.Err() == nil && change.Action == None {
		return fmt.Errorf("%s: %s: no change was planned", change.Name, path)
	}
	if err := change.Check(action, Want{path: to}); err != nil {
		return err
	}
	return r.Plan(body).Check(None, Want{path: to})
}
