// Command terraform-provider-sdwan serves the example provider to OpenTofu or
// Terraform.
package main

import (
	"log"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-sdk/v2/plugin"

	"github.com/tfvalue/tfvalue/examples/sdwan/api"
	"github.com/tfvalue/tfvalue/examples/sdwan/provider"
)

func main() {
	server, err := provider.NewServer(&api.Client{File: "controller.json"})
	if err != nil {
		log.Fatal(err)
	}
	plugin.Serve(&plugin.ServeOpts{GRPCProviderFunc: func() tfprotov5.ProviderServer { return server }})
}
