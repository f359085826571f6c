// Command sdwan takes an edge's advertise through its six changes, with plain d.Get
// and with tfvalue, and prints what reached the API and the state.
package main

import (
	"fmt"
	"io"
	"log"
	"os"
	"text/tabwriter"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"

	"github.com/tfvalue/tfvalue/examples/sdwan/api"
	"github.com/tfvalue/tfvalue/examples/sdwan/provider"
	"github.com/tfvalue/tfvalue/sdkv2/sdktest"
	"github.com/tfvalue/tfvalue/value"
)

func main() {
	log.SetOutput(io.Discard) // the SDK's debug lines
	if err := compare(os.Stdout); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

type newServer func(*api.Client) (tfprotov5.ProviderServer, error)

func compare(out io.Writer) error {
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	fmt.Fprint(table, "\t| d.Get\t\t\t\t| tfvalue\t\t\t\n")
	fmt.Fprint(table, "advertise\t| plan\tAPI\tstate\t\t| plan\tAPI\tstate\t\n")
	states := []value.Optional[bool]{value.Null[bool](), value.Of(true), value.Of(false)}
	for _, from := range states {
		for _, to := range states {
			if from == to {
				continue
			}
			fmt.Fprintf(table, "%s -> %s", name(from), name(to))
			for _, server := range []newServer{plainServer, provider.NewServer} {
				cells, err := change(server, from, to)
				if err != nil {
					return err
				}
				fmt.Fprint(table, "\t| ", cells)
			}
			fmt.Fprintln(table)
		}
	}
	return table.Flush()
}

// change creates an edge with one value, applies the other, and reports the outcome.
func change(newServer newServer, from, to value.Optional[bool]) (string, error) {
	client := new(api.Client)
	if err := client.PutProfile(api.Profile{Name: "branch"}); err != nil {
		return "", err
	}
	server, err := newServer(client)
	if err != nil {
		return "", err
	}
	p, err := sdktest.New(server, "")
	if err != nil {
		return "", err
	}
	r := p.Resource("sdwan_edge")
	var step sdktest.Step
	for _, advertise := range []value.Optional[bool]{from, to} {
		if step = r.Apply(fmt.Sprintf("name = \"paris\"\nprofile = \"branch\"\nadvertise = %s", advertise)); step.Err() != nil {
			return "", step.Err()
		}
	}
	edge, _, err := client.Edge("paris")
	if err != nil {
		return "", err
	}
	sent, verdict := value.FromPtr(edge.Advertise), "ok"
	stored, err := value.Get[bool](step.State, "advertise")
	if sent != to || stored != to {
		verdict = "WRONG"
	}
	return fmt.Sprintf("%s\t%s\t%s\t%s", step.Action, name(sent), name(stored), verdict), err
}

func name(advertise value.Optional[bool]) string {
	if advertise.IsNull() {
		return "unset"
	}
	return advertise.String()
}
