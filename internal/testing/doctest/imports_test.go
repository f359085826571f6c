package doctest

import (
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/tfvalue/tfvalue/internal/testing/fixture"
)

const module = "github.com/tfvalue/tfvalue"

// layers are the packages that know the SDK, as docs/architecture.md lists them. Each may
// import those after it. Every other package of the library lies below them all.
var layers = []string{
	"",
	"/sdkv2",
	"/internal/sdk/server",
	"/internal/sdk/input",
	"/internal/sdk/request",
	"/internal/sdk/native",
	"/internal/sdk/nullable",
	"/internal/sdk/fast",
	"/internal/sdk/sdkdata",
}

func depthOf(pkg string) int {
	if i := slices.Index(layers, pkg); i >= 0 {
		return i
	}
	return len(layers)
}

func isOutsideLibrary(pkg string) bool {
	return strings.HasPrefix(pkg, "/internal/testing/") || strings.HasPrefix(pkg, "/examples/")
}

func TestImportsPointDown(t *testing.T) {
	cmd := exec.CommandContext(t.Context(), "go", "list", "-f", `{{.ImportPath}} {{join .Imports " "}}`, "./...")
	cmd.Dir = "../../.."
	var listed []string
	for line := range strings.Lines(string(fixture.Must(cmd.Output()))) {
		names := strings.Fields(line)
		pkg := strings.TrimPrefix(names[0], module)
		if isOutsideLibrary(pkg) {
			continue
		}
		listed = append(listed, pkg)
		isLayer := slices.Contains(layers, pkg)
		if !isLayer && strings.HasPrefix(pkg, "/internal/sdk/") {
			t.Errorf("%s has no place among the layers", names[0])
		}
		for _, name := range names[1:] {
			switch imported, ours := strings.CutPrefix(name, module); {
			case ours && (isOutsideLibrary(imported) || imported == "/sdkv2/sdktest"):
				t.Errorf("%s imports %s, which is for tests and examples", names[0], name)
			case ours && depthOf(imported) < depthOf(pkg):
				t.Errorf("%s imports %s, which is above it", names[0], name)
			case !isLayer && (strings.Contains(name, "terraform-plugin-sdk") || strings.Contains(name, "hashicorp/go-cty")):
				t.Errorf("%s imports %s, but must be free of the SDK", names[0], name)
			}
		}
	}
	for _, layer := range layers {
		if !slices.Contains(listed, layer) {
			t.Errorf("there is no package %s", module+layer)
		}
	}
}
