// Command tfvalue-fix converts the d.Get, d.GetOk and d.HasChange calls of a
// Terraform Plugin SDKv2 provider to tfvalue, wherever the behaviour stays the same.
//
//	tfvalue-fix -diff ./...
//	tfvalue-fix -fix ./...
//	go fix -fixtool=$(which tfvalue-fix) ./...
package main

import (
	"golang.org/x/tools/go/analysis"

	"github.com/tfvalue/tfvalue/vet"
	"github.com/tfvalue/tfvalue/vet/internal/command"
)

func main() {
	command.Command{
		Name:      "tfvalue-fix",
		Summary:   "converts d.Get, d.GetOk and d.HasChange to tfvalue.",
		Analyzers: []*analysis.Analyzer{vet.Fix},
		Rewrites:  true,
	}.Main()
}
