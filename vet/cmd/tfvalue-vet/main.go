// Command tfvalue-vet checks the attribute names and types in a Terraform Plugin
// SDKv2 provider against its schemas.
//
//	tfvalue-vet [-stats] ./...
//	go vet -vettool=$(which tfvalue-vet) ./...
package main

import (
	"github.com/tfvalue/tfvalue/vet"
	"github.com/tfvalue/tfvalue/vet/internal/command"
)

func main() {
	command.Command{
		Name:      "tfvalue-vet",
		Summary:   "checks the keys and types in an SDKv2 provider against its schemas.",
		Analyzers: vet.Analyzers(),
	}.Main()
}
