package sdktest_test

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/zclconf/go-cty/cty"

	"github.com/tfvalue/tfvalue/internal/testing/fixture"
	"github.com/tfvalue/tfvalue/internal/testing/tofutest"
	"github.com/tfvalue/tfvalue/sdkv2"
	"github.com/tfvalue/tfvalue/sdkv2/sdktest"
	"github.com/tfvalue/tfvalue/types"
)

// agree applies each body and then destroys. Only a body with "broken" may fail.
func agree(t *testing.T, server tfprotov5.ProviderServer, typeName string, bodies []string) {
	t.Parallel()
	var failures []error
	err := tofutest.Agree(t, server, typeName, func(d tofutest.Driver) (steps []sdktest.Step) {
		for _, body := range bodies {
			step := d.Apply(body)
			if (step.Err() != nil) != strings.Contains(body, "broken") {
				failures = append(failures, fmt.Errorf("%s: the error is %v", step.Name, step.Err()))
			}
			steps = append(steps, step)
		}
		return append(steps, d.Destroy())
	})
	if err != nil {
		t.Fatal(err)
	}
	for _, err := range failures {
		t.Error(err)
	}
}

// The scenarios of package sdkv2 are compared with the CLI too. These are about the
// part of Terraform that sdktest stands in for.
func TestAgreesWithTheCLI(t *testing.T) {
	for name, bodies := range map[string][]string{
		"update and replace": {`name = "a"`, "name = \"a\"\nmtu = 9000", `name = "b"`, `name = "b"`},
		"unknowns":           {`name = unknown("a")`, "name = \"a\"\nmtu = unknown(1500)", `name = unknown("a")`},
		"computed in blocks": {"peer { host = \"a\" }\nport { speed = 1 }", "peer { host = \"a\" }\npeer { host = \"b\" }\nport {}\nport {}"},
		"tainted":            {`name = "broken"`, `name = "a"` + ignoring("[name]")},
		"ignored default":    {`mtu = 9000`, ignoring("[mtu]"), `name = "a"` + ignoring("[mtu]")},
		"all ignored":        {`port { speed = 1 }`, `name = "a"` + ignoring("all")},
		"ignored keys": {
			`tags = {a = 1, b = 1}`, `tags = {b = 2, c = 2}` + ignoring(`[tags["a"], tags["c"]]`), ignoring(`[tags["a"]]`),
		},
		"ignored keys of no map": {``, `tags = {a = 1}` + ignoring(`[tags["a"]]`), `tags = unknown({a = 2})` + ignoring(`[tags]`)},
		"ignored in a list":      {`port { speed = 1 }`, "port { speed = 2 }\nport { speed = 3 }" + ignoring("[port[0].speed, port[1].speed]")},
		"an empty lifecycle":     {`mtu = 1`, "mtu = 2\nlifecycle {}"},
		"ignored keys of an unknown or null map": {
			`tags = {a = 1}`, `tags = unknown({a = 2})` + ignoring(`[tags["a"]]`), `tags = {b = 1}`, ignoring(`[tags["a"]]`) + "\nmtu = 1",
		},
		"ignored in unknown blocks": {`port { speed = 1 }`, "dynamic \"port\" {\nfor_each = unknown([1])\ncontent { speed = 1 }\n}" + ignoring("[port[0].speed]")},
		"dynamic blocks": {
			"dynamic \"peer\" {\nfor_each = toset([\"a\", \"b\"])\ncontent { host = peer.key }\n}",
			"dynamic \"port\" {\nfor_each = unknown([1])\ncontent { speed = port.value }\n}",
		},
	} {
		t.Run(name, func(t *testing.T) { agree(t, provider().GRPCProvider(), "demo_edge", bodies) })
	}
}

func TestIgnoresInsideADynamicValueAsTheCLIDoes(t *testing.T) {
	p := &schema.Provider{ResourcesMap: map[string]*schema.Resource{"test_thing": newThing(map[string]*schema.Schema{})}}
	native := &types.Block{Attributes: map[string]*types.Attribute{"data": {Type: cty.DynamicPseudoType, Optional: true}}}
	server := fixture.Must(sdkv2.NewServer(p, sdkv2.Options{Resources: map[string]sdkv2.Extension{"test_thing": {Native: native}}}))
	agree(t, server, "test_thing", []string{
		`data = {a = 1, b = [1, 1]}`,
		`data = {a = "x", b = ["y", 2]}` + ignoring(`[data.a, data.b[0]]`),
		`data = {a = 3, b = 3}` + ignoring(`[data["a"]]`),
		`data = tomap({a = "4", b = "4"})`,
		`data = tomap({a = "5", b = "5"})` + ignoring(`[data["a"]]`),
	})
}

// A numbering server gives each answer private data of its own, so that a request
// shows which answer it follows from.
type numbering struct {
	tfprotov5.ProviderServer
	answers      int
	plansDestroy bool
}

func (s *numbering) private() []byte {
	s.answers++
	return fmt.Appendf(nil, `{"answer": %d}`, s.answers)
}

func (s *numbering) GetProviderSchema(ctx context.Context, req *tfprotov5.GetProviderSchemaRequest) (*tfprotov5.GetProviderSchemaResponse, error) {
	resp := fixture.Must(s.ProviderServer.GetProviderSchema(ctx, req))
	resp.ServerCapabilities.PlanDestroy = s.plansDestroy
	return resp, nil
}

func (s *numbering) ReadResource(ctx context.Context, req *tfprotov5.ReadResourceRequest) (*tfprotov5.ReadResourceResponse, error) {
	resp := fixture.Must(s.ProviderServer.ReadResource(ctx, req))
	resp.Private = s.private()
	return resp, nil
}

func (s *numbering) PlanResourceChange(ctx context.Context, req *tfprotov5.PlanResourceChangeRequest) (*tfprotov5.PlanResourceChangeResponse, error) {
	resp := fixture.Must(s.ProviderServer.PlanResourceChange(ctx, req))
	resp.PlannedPrivate = s.private()
	return resp, nil
}

func (s *numbering) ApplyResourceChange(ctx context.Context, req *tfprotov5.ApplyResourceChangeRequest) (*tfprotov5.ApplyResourceChangeResponse, error) {
	resp := fixture.Must(s.ProviderServer.ApplyResourceChange(ctx, req))
	resp.Private = s.private()
	return resp, nil
}

func TestPassesPrivateDataAsTheCLIDoes(t *testing.T) {
	bodies := []string{`mtu = 1`, `mtu = 1`, `mtu = unknown(1)`, "name = \"a\"\nmtu = 2" + ignoring("[mtu]"), `name = "broken"`, `name = "b"`, `name = "b"`}
	for _, plansDestroy := range []bool{false, true} {
		t.Run(fmt.Sprint("PlanDestroy ", plansDestroy), func(t *testing.T) {
			agree(t, &numbering{ProviderServer: provider().GRPCProvider(), plansDestroy: plansDestroy}, "demo_edge", bodies)
		})
	}
}

func TestImportBlocksAndSkippedRefreshesAgreeWithTheCLI(t *testing.T) {
	t.Parallel()
	err := tofutest.Agree(t, &numbering{ProviderServer: provider().GRPCProvider()}, "demo_edge", func(d tofutest.Driver) []sdktest.Step {
		imported := d.ApplyImporting("id", `mtu = 1`)
		d.SkipRefresh(true)
		return []sdktest.Step{imported, d.Apply(`mtu = 2`), d.Refresh(), d.Plan(`mtu = 2`)}
	})
	if err != nil {
		t.Error(err)
	}
}
