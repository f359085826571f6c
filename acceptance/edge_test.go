// Package acceptance_test runs the example provider under terraform-plugin-testing.
// It is a module of its own so that users of tfvalue do not depend on that.
package acceptance_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-testing/helper/resource"
	"github.com/hashicorp/terraform-plugin-testing/knownvalue"
	"github.com/hashicorp/terraform-plugin-testing/plancheck"
	"github.com/hashicorp/terraform-plugin-testing/statecheck"
	"github.com/hashicorp/terraform-plugin-testing/terraform"
	"github.com/hashicorp/terraform-plugin-testing/tfjsonpath"

	"github.com/tfvalue/tfvalue/examples/sdwan/api"
	"github.com/tfvalue/tfvalue/examples/sdwan/provider"
	"github.com/tfvalue/tfvalue/internal/testing/tofutest"
	"github.com/tfvalue/tfvalue/value"
)

const edgeAddress = "sdwan_edge.paris"

const edgeConfig = `
resource "sdwan_profile" "branch" {
  name      = "branch"
  advertise = true
}

resource "sdwan_edge" "paris" {
  name      = "paris"
  profile   = sdwan_profile.branch.id
  advertise = %s

  route {
    prefix = "192.0.2.0/24"
  }
  route {
    prefix    = "198.51.100.0/24"
    advertise = false
  }

  metadata = { rack = 7, contacts = ["noc"] }
  peers    = { transit = { address = "203.0.113.1", asn = 64500 } }
  link "fibre" {
    mbps = 1000
  }
}`

func TestAccEdge(t *testing.T) {
	useLocalCLI(t)
	client := new(api.Client)
	importEdge := resource.TestStep{ResourceName: edgeAddress, ImportState: true, ImportStateVerify: true}

	resource.Test(t, resource.TestCase{
		// ProviderFactories would bypass the server.
		ProtoV5ProviderFactories: map[string]func() (tfprotov5.ProviderServer, error){
			"sdwan": func() (tfprotov5.ProviderServer, error) { return provider.NewServer(client) },
		},
		Steps: []resource.TestStep{
			applyEdge(client, value.Null[bool](), plancheck.ResourceActionCreate),
			applyEdge(client, value.Of(false), plancheck.ResourceActionUpdate),
			importEdge,
			applyEdge(client, value.Null[bool](), plancheck.ResourceActionUpdate),
			importEdge,
		},
		CheckDestroy: func(*terraform.State) error {
			if _, _, err := client.Edge("paris"); !errors.Is(err, api.ErrNotFound) {
				return fmt.Errorf("reading the destroyed edge gave %v, want %v", err, api.ErrNotFound)
			}
			return nil
		},
	})
}

// applyEdge configures advertise, and checks the plan, the state and what the API holds.
func applyEdge(client *api.Client, advertise value.Optional[bool], action plancheck.ResourceActionType) resource.TestStep {
	var stored knownvalue.Check = knownvalue.Bool(advertise.OrZero())
	if advertise.IsNull() {
		stored = knownvalue.Null()
	}
	return resource.TestStep{
		Config: fmt.Sprintf(edgeConfig, advertise),
		ConfigPlanChecks: resource.ConfigPlanChecks{
			PreApply: []plancheck.PlanCheck{plancheck.ExpectResourceAction(edgeAddress, action)},
		},
		ConfigStateChecks: []statecheck.StateCheck{
			statecheck.ExpectKnownValue(edgeAddress, tfjsonpath.New("advertise"), stored),
			statecheck.ExpectKnownValue(edgeAddress, tfjsonpath.New("peers").AtMapKey("transit").AtMapKey("asn"), knownvalue.Int64Exact(64500)),
		},
		Check: func(*terraform.State) error {
			edge, _, err := client.Edge("paris")
			if err != nil {
				return err
			}
			if sent := value.FromPtr(edge.Advertise); sent != advertise {
				return fmt.Errorf("the API has advertise = %s, want %s", sent, advertise)
			}
			return nil
		},
	}
}

// useLocalCLI points terraform-plugin-testing at the installed CLI, and leaves
// neither of them anything to download.
func useLocalCLI(t *testing.T) {
	cli := tofutest.NewCLI(t, "")
	emptyMirror := fmt.Sprintf(`provider_installation {
  filesystem_mirror { path = %q }
}`, t.TempDir())
	t.Setenv("TF_CLI_CONFIG_FILE", cli.Write("mirror.tfrc", emptyMirror))
	t.Setenv("CHECKPOINT_DISABLE", "1")
	t.Setenv("TF_ACC", "1")
	t.Setenv("TF_ACC_TERRAFORM_PATH", cli.Path)

	// The provider must be served under the address that the CLI infers from its name.
	host := "registry.terraform.io"
	if strings.HasPrefix(cli.Must("version"), "OpenTofu") {
		host = "registry.opentofu.org"
	}
	t.Setenv("TF_ACC_PROVIDER_HOST", host)
	t.Setenv("TF_ACC_PROVIDER_NAMESPACE", "hashicorp")
}
