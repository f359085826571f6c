// Package histories tests whole random histories of a resource. It has only tests.
//
// TestSdktestAgreesWithTheCLI takes each history through both.
// TestAnExtensionNeverMakesThingsWorse takes it with and without its Extension, in
// process or, with -cli, under the real CLI. Package draw has the other flags:
//
//	go test ./internal/testing/histories -run Agrees -seeds 300
//	go test ./internal/testing/histories -run Worse -seeds 3000
//	go test ./internal/testing/histories -run Worse -seeds 100 -cli
//	go test ./internal/testing/histories -run Worse/wide/zeros -seed 17
package histories
