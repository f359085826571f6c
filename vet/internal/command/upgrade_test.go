package command

import (
	"os"
	"testing"

	"golang.org/x/mod/modfile"

	"github.com/tfvalue/tfvalue/vet/internal/ir"
)

func TestTheReleasesAreThoseThatTheLibraryRequires(t *testing.T) {
	text, err := os.ReadFile("../../../go.mod")
	if err != nil {
		t.Skip("the library is not beside this module")
	}
	library, err := modfile.ParseLax("go.mod", text, nil)
	if err != nil {
		t.Fatal(err)
	}
	have := map[string]string{"go": library.Go.Version}
	for _, required := range library.Require {
		have[required.Mod.Path] = required.Mod.Version
	}
	// The companions are the oldest releases for this one of terraform-plugin-go.
	for name, want := range map[string]string{"go": oldestGo, ir.SDK: oldestSDK, "github.com/hashicorp/terraform-plugin-go": "v0.31.0"} {
		if have[name] != want {
			t.Errorf("the library requires %s %s, and upgrade.go is written for %s", name, have[name], want)
		}
	}
}
