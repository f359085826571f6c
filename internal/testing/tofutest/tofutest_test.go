package tofutest

import (
	"context"
	"fmt"
	"io"
	"log"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/zclconf/go-cty/cty"

	"github.com/tfvalue/tfvalue/sdkv2/sdktest"
	"github.com/tfvalue/tfvalue/value"
)

func TestMain(m *testing.M) {
	log.SetOutput(io.Discard) // the SDK's debug lines
	os.Exit(m.Run())
}

// remote serves test_thing, whose Read always finds the name "remote".
func remote() tfprotov5.ProviderServer {
	read := func(_ context.Context, d *schema.ResourceData, _ any) diag.Diagnostics {
		return diag.FromErr(d.Set("name", "remote"))
	}
	return (&schema.Provider{ResourcesMap: map[string]*schema.Resource{"test_thing": {
		Schema: map[string]*schema.Schema{
			// Terraform 1.15 and the plain SDK generate a configuration that sets the id unless it is declared.
			"id":   {Type: schema.TypeString, Computed: true},
			"name": {Type: schema.TypeString, Optional: true},
		},
		CreateContext: schema.NoopContext, ReadContext: read, UpdateContext: schema.NoopContext, DeleteContext: schema.NoopContext,
		Importer: &schema.ResourceImporter{StateContext: schema.ImportStatePassthroughContext},
	}}}).GRPCProvider()
}

func TestImportBlockAndSkippedRefresh(t *testing.T) {
	Both(t, func(r *Run) {
		const local = `name = "local"`
		r.Start(remote(), "", "test_thing")
		r.ApplyImporting("id", local, sdktest.Update, sdktest.Want{"id": "id", "name": "local"})
		r.Plan(local, sdktest.Update, nil)
		r.SkipRefresh(true)
		r.Plan(local, sdktest.None, nil)
	})
}

func TestTheCLIGeneratesAConfigurationThatPlansNothing(t *testing.T) {
	t.Parallel()
	step, generated := NewResource(t, remote(), "", "test_thing").GenerateConfig("id")
	if err := step.CheckPlan(sdktest.None, nil); err != nil || !strings.Contains(generated, `name = "remote"`) {
		t.Errorf("got %v and\n%s", err, generated)
	}
}

func TestAgreeComparesRequests(t *testing.T) {
	t.Parallel()
	passes := 0
	err := Agree(t, remote(), "test_thing", func(d Driver) []sdktest.Step {
		passes++
		d.Plan(fmt.Sprintf(`name = "pass %d"`, passes))
		return nil
	})
	if !strings.Contains(fmt.Sprint(err), "call 1 differs") {
		t.Errorf("got %v, want the requests to differ", err)
	}
}

func TestTwoRunsAgreeOnlyIfEachStepDoes(t *testing.T) {
	a, b := cty.StringVal("a"), cty.StringVal("b")
	state := func(v cty.Value) sdktest.Step { return sdktest.Step{State: value.FromCty(v)} }
	failure := sdktest.Step{Diagnostics: []*tfprotov5.Diagnostic{{Severity: tfprotov5.DiagnosticSeverityError}}}
	for name, test := range map[string]struct {
		simulated, real sdktest.Step
		agree           bool
	}{
		"a set in another order":  {state(cty.SetVal([]cty.Value{a, b})), state(cty.TupleVal([]cty.Value{b, a})), true},
		"a list in another order": {state(cty.ListVal([]cty.Value{a, b})), state(cty.TupleVal([]cty.Value{b, a})), false},
		"an element twice":        {state(cty.TupleVal([]cty.Value{a, a})), state(cty.SetVal([]cty.Value{a, b})), false},
		"keys and values swapped": {state(cty.MapVal(map[string]cty.Value{"a": b})), state(cty.MapVal(map[string]cty.Value{"b": a})), false},
		"nulls of two types":      {state(cty.NullVal(cty.Bool)), state(cty.NullVal(cty.DynamicPseudoType)), true},
		"null and false":          {state(cty.NullVal(cty.Bool)), state(cty.False), false},
		"plans":                   {sdktest.Step{Planned: value.FromCty(a)}, sdktest.Step{Planned: value.FromCty(b)}, false},
		"actions":                 {sdktest.Step{Action: sdktest.Update}, sdktest.Step{}, false},
		"errors":                  {sdktest.Step{}, failure, false},
	} {
		if err := disagreement([]sdktest.Step{test.simulated}, []sdktest.Step{test.real}); (err == nil) != test.agree {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

// A stopped test keeps the message that ended it.
type stopped struct {
	testing.TB
	fatal string
}

func (s *stopped) Fatalf(format string, args ...any) {
	s.fatal = fmt.Sprintf(format, args...)
	runtime.Goexit()
}

func TestACLIThatIsNamedAndAbsentFails(t *testing.T) {
	t.Setenv("TFVALUE_CLI", filepath.Join(t.TempDir(), "typo"))
	s, done := &stopped{TB: t}, make(chan struct{})
	go func() {
		defer close(done)
		Find(s)
	}()
	<-done
	if !strings.Contains(s.fatal, "TFVALUE_CLI") {
		t.Errorf("got %q, want a failure that names the variable", s.fatal)
	}
}
