package tofutest

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/zclconf/go-cty/cty"

	"github.com/tfvalue/tfvalue/internal/proto"
	"github.com/tfvalue/tfvalue/internal/testing/fixture"
	"github.com/tfvalue/tfvalue/sdkv2/sdktest"
	"github.com/tfvalue/tfvalue/types"
	"github.com/tfvalue/tfvalue/value"
)

// A Resource is the Driver that uses the real CLI.
type Resource struct {
	*CLI
	typeName    string
	config      string // of the provider
	ty          cty.Type
	body        string // as last written
	planned     string // the last body whose plan succeeded
	steps       int
	skipRefresh bool
}

// NewResource serves server, whose type names begin with the provider's local name.
func NewResource(t testing.TB, server tfprotov5.ProviderServer, config, typeName string) *Resource {
	t.Helper()
	r := &Resource{CLI: NewCLI(t, ""), typeName: typeName, config: config}
	r.Use(server)
	return r
}

// Use changes the provider, as an upgrade does, and keeps the state.
func (r *Resource) Use(server tfprotov5.ProviderServer) {
	r.ty = resourceType(server, r.typeName)
	r.Serve(server)
}

func resourceType(server tfprotov5.ProviderServer, typeName string) cty.Type {
	schemas := fixture.Must(server.GetProviderSchema(context.Background(), &tfprotov5.GetProviderSchemaRequest{}))
	block := proto.ToBlock(schemas.ResourceSchemas[typeName].Block)
	return fixture.Must(types.Compile(&block)).ImpliedType()
}

// SkipRefresh says whether later plans and applies have -refresh=false.
func (r *Resource) SkipRefresh(skip bool) { r.skipRefresh = skip }

func (r *Resource) refreshFlag() string { return "-refresh=" + strconv.FormatBool(!r.skipRefresh) }

// Configure writes the configuration, with more beside the resource.
func (r *Resource) Configure(body, more string) {
	r.body = body
	if strings.Contains(body, "unknown(") {
		// The id of a resource that is replaced in each step is unknown in its plan.
		body = strings.ReplaceAll(body, "unknown(", "(length(terraform_data.later.id) < 1 ? null : ")
		more += fmt.Sprintf("\nresource \"terraform_data\" \"later\" { triggers_replace = %d }", r.steps)
	}
	r.writeMain(fmt.Sprintf("resource %q \"it\" {\n%s\n}\n%s", r.typeName, body, more))
}

func (r *Resource) writeMain(blocks string) {
	const format = "terraform {\nrequired_providers {\n%s = { source = %q }\n}\n}\nprovider %[1]q {\n%[3]s\n}\n%s\n"
	r.Write("main.tf", fmt.Sprintf(format, r.localName(), Address, r.config, blocks))
}

func (r *Resource) localName() string {
	name, _, _ := strings.Cut(r.typeName, "_")
	return name
}

func (r *Resource) begin(verb, body string) *sdktest.Step {
	r.steps++
	r.Configure(body, "")
	return &sdktest.Step{Name: fmt.Sprintf("step %d (%s %s)", r.steps, verb, r.typeName)}
}

// Plan is sdktest's Plan.
func (r *Resource) Plan(body string) sdktest.Step {
	step := r.begin("plan", body)
	r.plan(step, r.refreshFlag())
	return *step
}

// Apply is sdktest's Apply.
func (r *Resource) Apply(body string) sdktest.Step {
	return r.apply(r.begin("apply", body), r.refreshFlag())
}

// ApplyImporting applies with an import block, in place of any state.
func (r *Resource) ApplyImporting(id, body string) sdktest.Step {
	step := r.begin("apply", body)
	r.forget()
	r.Configure(body, fmt.Sprintf("import {\nto = %s.it\nid = %q\n}", r.typeName, id))
	return r.apply(step)
}

// GenerateConfig forgets the state, and plans an import with -generate-config-out.
// It returns that plan and the generated file.
func (r *Resource) GenerateConfig(id string) (sdktest.Step, string) {
	step := r.begin("generate", "")
	r.forget()
	r.writeMain(fmt.Sprintf("import {\nto = %s.it\nid = %q\nprovider = %s\n}", r.typeName, id, r.localName()))
	path := filepath.Join(r.Dir, "generated.tf")
	defer os.Remove(path) // later steps declare the resource themselves
	r.plan(step, "-generate-config-out="+path)
	generated, _ := os.ReadFile(path) // a plan that fails may write none
	return *step, string(generated)
}

func (r *Resource) forget() {
	_ = os.Remove(filepath.Join(r.Dir, "terraform.tfstate")) // there may be none
}

// Destroy is sdktest's Destroy.
func (r *Resource) Destroy() sdktest.Step {
	// By now, what was unknown is known.
	body := strings.ReplaceAll(cmp.Or(r.planned, r.body), "unknown(", "(")
	return r.apply(r.begin("destroy", body), "-destroy")
}

// Edit changes the configuration that Refresh and Import find.
func (r *Resource) Edit(body string) { r.body = body }

// Refresh is sdktest's Refresh.
func (r *Resource) Refresh() sdktest.Step {
	step := r.begin("refresh", r.body)
	if r.run(step, "apply", "-refresh-only", "-auto-approve") {
		step.State = r.State()
	}
	return *step
}

// Import is sdktest's Import.
func (r *Resource) Import(id string) sdktest.Step {
	step := r.begin("import", r.body)
	r.forget()
	if _, stderr, code := r.Run("import", "-no-color", r.typeName+".it", id); code != 0 {
		step.Diagnostics = []*tfprotov5.Diagnostic{{Severity: tfprotov5.DiagnosticSeverityError, Summary: stderr}}
		return *step
	}
	step.State = r.State()
	return *step
}

func (r *Resource) apply(step *sdktest.Step, flags ...string) sdktest.Step {
	if r.plan(step, flags...) {
		r.run(step, "apply", "plan")
		step.State = r.State()
	}
	return *step
}

func (r *Resource) run(step *sdktest.Step, command string, args ...string) bool {
	stdout, stderr, code := r.Run(append([]string{command, "-json"}, args...)...)
	for line := range strings.Lines(stdout) {
		var message struct {
			Diagnostic *struct{ Severity, Summary, Detail string }
		}
		if json.Unmarshal([]byte(line), &message) != nil || message.Diagnostic == nil {
			continue
		}
		d := &tfprotov5.Diagnostic{Severity: tfprotov5.DiagnosticSeverityWarning, Summary: message.Diagnostic.Summary, Detail: message.Diagnostic.Detail}
		if message.Diagnostic.Severity == "error" {
			d.Severity = tfprotov5.DiagnosticSeverityError
		}
		step.Diagnostics = append(step.Diagnostics, d)
	}
	if code != 0 && step.Err() == nil {
		r.t.Fatalf("%s: exit code %d\n%s%s", step.Name, code, stdout, stderr)
	}
	return code == 0
}

var actions = map[string]sdktest.Action{
	"no-op": sdktest.None, "create": sdktest.Create, "update": sdktest.Update, "delete create": sdktest.Replace, "delete": sdktest.Delete,
}

func (r *Resource) plan(step *sdktest.Step, flags ...string) bool {
	if !r.run(step, "plan", append(flags, "-out=plan")...) {
		return false
	}
	r.planned = r.body + "\n" // an empty body counts too
	var plan struct {
		Changes []struct {
			Type   string
			Change struct {
				Actions       []string
				Before, After json.RawMessage
				AfterUnknown  any `json:"after_unknown"`
			}
		} `json:"resource_changes"`
	}
	fixture.Must(0, json.Unmarshal([]byte(r.Must("show", "-json", "plan")), &plan))
	for _, c := range plan.Changes {
		if c.Type == r.typeName {
			step.Action = actions[strings.Join(c.Change.Actions, " ")]
			step.Prior, step.Planned = r.decode(c.Change.Before, nil), r.decode(c.Change.After, c.Change.AfterUnknown)
			step.State = step.Prior
		}
	}
	return true
}

func (r *Resource) decode(data []byte, unknown any) value.Value {
	return value.FromCty(fixture.FromPlanJSON(fixture.ParseJSON(data), unknown, r.ty))
}

// State reads the resource from the state file.
func (r *Resource) State() value.Value {
	return r.decode([]byte(cmp.Or(r.Stored().Attributes, "null")), nil)
}

// Stored returns the resource as the state file has it.
func (r *Resource) Stored() sdktest.Stored {
	var state struct {
		Resources []struct {
			Mode, Type string
			Instances  []struct {
				SchemaVersion int64 `json:"schema_version"`
				Attributes    json.RawMessage
				Private       []byte
				Status        string
			}
		}
	}
	if data, err := os.ReadFile(filepath.Join(r.Dir, "terraform.tfstate")); err == nil {
		fixture.Must(0, json.Unmarshal(data, &state))
	}
	for _, resource := range state.Resources {
		if resource.Mode == "managed" && resource.Type == r.typeName && len(resource.Instances) > 0 {
			it := resource.Instances[0]
			return sdktest.Stored{SchemaVersion: it.SchemaVersion, Attributes: string(it.Attributes), Private: it.Private, Tainted: it.Status == "tainted"}
		}
	}
	return sdktest.Stored{}
}
