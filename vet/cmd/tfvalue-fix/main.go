// Command tfvalue-fix converts the reads of d, and of its blocks, in a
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
		Summary:   "converts reads of d, and of its blocks, to tfvalue.",
		Analyzers: []*analysis.Analyzer{vet.Fix},
		Rewrites:  true,
	}.Main()
}
