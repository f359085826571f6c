// Package doctest checks the README and the docs. Their Go code is in this package,
// or in the example, where it is compiled and run.
package doctest

import (
	"io"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/tfvalue/tfvalue/internal/testing/fixture"
)

func TestMain(m *testing.M) {
	log.SetOutput(io.Discard) // the SDK's debug lines
	os.Exit(m.Run())
}

func glob(patterns ...string) (files []string) {
	for _, pattern := range patterns {
		files = append(files, fixture.Must(filepath.Glob(pattern))...)
	}
	return files
}

func read(path string) string { return string(fixture.Must(os.ReadFile(path))) }

func squeezed(code string) string { return strings.Join(strings.Fields(code), " ") }

func TestCodeIsCompiledAndLinksLead(t *testing.T) {
	var source string
	for _, file := range glob("*.go", "../../../examples/sdwan/provider/*.go") {
		source += squeezed(read(file))
	}
	blocks := 0
	for _, page := range glob("../../../*.md", "../../../docs/*.md") {
		for _, block := range regexp.MustCompile("(?s)```go\n(.*?)```").FindAllStringSubmatch(read(page), -1) {
			pieces := []string{squeezed(block[1])}
			if strings.HasPrefix(block[1], "import (") {
				pieces = strings.Fields(block[1])
			}
			if blocks++; slices.ContainsFunc(pieces, func(piece string) bool { return !strings.Contains(source, piece) }) {
				t.Errorf("%s has code that is not compiled anywhere:\n%s", page, block[1])
			}
		}
		for _, link := range regexp.MustCompile(`[^\w]\[[^\]\n]+\]\(([\w./-]+)\)`).FindAllStringSubmatch(read(page), -1) {
			if _, err := os.Stat(filepath.Join(filepath.Dir(page), link[1])); err != nil {
				t.Errorf("%s: %v", page, err)
			}
		}
	}
	if blocks == 0 {
		t.Error("no code was found")
	}
}

func TestOnlySdkv2KnowsTheSDK(t *testing.T) {
	cmd := exec.CommandContext(t.Context(), "go", "list", "-deps", "./types", "./value", "./coerce", "./convert", "./msgpack")
	cmd.Dir = "../../.."
	deps := strings.Fields(string(fixture.Must(cmd.Output())))
	if i := slices.IndexFunc(deps, regexp.MustCompile(`terraform-plugin|hashicorp/go-cty|grpc`).MatchString); i >= 0 {
		t.Errorf("they import %s", deps[i])
	}
}
