package draw_test

import (
	"errors"
	"fmt"
	"io"
	"log"
	"os"
	"reflect"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfvalue/tfvalue/internal/testing/draw"
	"github.com/tfvalue/tfvalue/internal/testing/fixture"
	"github.com/tfvalue/tfvalue/sdkv2"
	"github.com/tfvalue/tfvalue/sdkv2/sdktest"
)

func TestMain(m *testing.M) {
	log.SetOutput(io.Discard) // the SDK's debug lines
	os.Exit(m.Run())
}

func TestCasesAreValid(t *testing.T) {
	narrow := draw.All()
	narrow.NullAgainstZero = true
	for _, features := range []draw.Features{draw.All(), narrow} {
		draw.Check(t, features, 300, func(c draw.Case) error {
			return errors.Join(validate(c.Schema, c.Steps), validate(c.Schema.Plain(), c.Steps))
		})
	}
}

func validate(s draw.Schema, steps []draw.Step) error {
	r := s.Resource()
	r.CreateContext, r.ReadContext, r.UpdateContext, r.DeleteContext = schema.NoopContext, schema.NoopContext, schema.NoopContext, schema.NoopContext
	provider := &schema.Provider{ResourcesMap: map[string]*schema.Resource{"test_thing": r}}
	if err := provider.InternalValidate(); err != nil {
		return err
	}
	server, err := sdkv2.NewServer(provider, sdkv2.Options{Resources: map[string]sdkv2.Extension{"test_thing": s.Extension()}})
	if err != nil {
		return err
	}
	p, err := sdktest.New(server, "")
	for _, step := range steps {
		s.Value(step.Config) // it panics if the configuration does not decode
		if err == nil && step.Op == draw.Apply {
			err = p.Resource("test_thing").Validate(s.Source(step)).Err()
		}
	}
	return err
}

func printed(features draw.Features) string {
	var b strings.Builder
	for seed := range 300 {
		fmt.Fprintln(&b, draw.New(seed, features))
	}
	return b.String()
}

func TestEachFeatureIsDrawnOnlyIfItIsOn(t *testing.T) {
	signs := map[string]string{
		"Required": "+Required", "Defaults": "+ZeroDefault", "Computed": "+Output", "ForceNew": "+ForceNew", "WriteOnly": "+WriteOnly",
		"StateFunc": "+StateFunc", "DiffSuppress": "+DiffSuppress", "CustomHash": "+CustomHash", "AttrBlocks": "+AsAttr",
		"SetNew": "+SetNewComputed", "Nested": "list(map(", "Nullable": "+Nullable", "Native": "dynamic+Native",
		"OddMaps": `"%" =`, "OddFloats": "0.3*100", "BigInts": "9007199254740993", "Collisions": "plumless", "Unknowns": "unknown(",
		"IgnoreChanges": "ignore_changes", "Drift": "drift", "RefreshOnly": ". refresh", "NoRefresh": "-refresh=false",
		"Import": "import", "Failures": "(Partial)", "Releases": "(no Extension)",
	}
	all, none := printed(draw.All()), printed(draw.Features{})
	for _, feature := range reflect.VisibleFields(reflect.TypeFor[draw.Features]()) {
		if feature.Name == "NullAgainstZero" || feature.Name == "Returns" {
			continue // it draws nothing new
		}
		if !strings.Contains(all, signs[feature.Name]) {
			t.Errorf("%s is never drawn", feature.Name)
		}
		if strings.Contains(none, signs[feature.Name]) {
			t.Errorf("%s is drawn when it is off", feature.Name)
		}
	}
	if all != printed(draw.All()) {
		t.Error("a seed gave two cases")
	}
}

// A recorder keeps what a test would have printed.
type recorder struct {
	testing.TB
	failures []string
}

func (r *recorder) Errorf(format string, args ...any) {
	r.failures = append(r.failures, fmt.Sprintf(format, args...))
}

func TestAFailureShrinks(t *testing.T) {
	fixture.SkipSlow(t)
	r := &recorder{TB: t}
	draw.Check(r, draw.All(), 300, func(c draw.Case) error {
		a, _ := c.Schema.Field("a")
		for _, step := range c.Steps {
			if e, _ := step.Config.Item("a"); a.Has(draw.ForceNew) && e.Literal == "true" && step.Op == draw.Apply && !step.Plain {
				return errors.New("too true")
			}
		}
		return nil
	})
	const want = "\nschema {a:bool+ForceNew other:string}\n1. apply: a = true\ntoo true"
	if len(r.failures) == 0 || !strings.HasSuffix(r.failures[0], want) {
		t.Errorf("got %q, want %q", r.failures, want)
	}
}

func TestOurPanicsAndManySkipsFail(t *testing.T) {
	for want, property := range map[string]func(draw.Case) error{
		"panic: ours":        func(draw.Case) error { panic("ours") },
		"seeds were skipped": func(draw.Case) error { return draw.ErrSkip },
	} {
		r := &recorder{TB: t}
		draw.Check(r, draw.Features{}, 50, property)
		if !strings.Contains(fmt.Sprint(r.failures), want) {
			t.Errorf("got %q, want %q", r.failures, want)
		}
	}
}
