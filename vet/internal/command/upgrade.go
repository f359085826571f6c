package command

import (
	"go/version"
	"log"
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/mod/modfile"
	"golang.org/x/mod/semver"

	"github.com/tfvalue/tfvalue/vet/internal/ir"
)

// companions are the oldest releases that compile with the terraform-plugin-go that
// tfvalue requires. That module adds methods to the interfaces which they implement,
// and go mod tidy upgrades it without them.
var companions = map[string]string{
	"github.com/hashicorp/terraform-plugin-framework": "v1.19.0",
	"github.com/hashicorp/terraform-plugin-mux":       "v0.23.0",
	"github.com/hashicorp/terraform-plugin-testing":   "v1.15.0",
}

// The releases that tfvalue requires.
const (
	oldestSDK = "v2.41.1"
	oldestGo  = "1.27"
)

// prepare says what adding tfvalue will upgrade in the module, and returns the
// commands to run after the rewrite.
func (p *program) prepare() []string {
	name := filepath.Join(p.moduleDir, "go.mod")
	text, _ := os.ReadFile(name) // with none there is nothing to upgrade
	module, err := modfile.ParseLax(name, text, nil)
	next := []string{"go test ./..."}
	if err != nil || module.Module == nil {
		return next
	}

	var upgraded, outdated []string
	if module.Go != nil && version.Compare("go"+module.Go.Version, "go"+oldestGo) < 0 {
		upgraded = append(upgraded, "Go from "+module.Go.Version+" to "+oldestGo)
	}
	for _, required := range module.Require {
		path, have := required.Mod.Path, required.Mod.Version
		switch {
		case path == ir.Library:
			return next
		case path == ir.SDK && semver.Compare(have, oldestSDK) < 0:
			upgraded = append(upgraded, "the SDK from "+have+" to "+oldestSDK)
		case companions[path] != "" && semver.Compare(have, companions[path]) < 0:
			outdated = append(outdated, path+"@latest")
		}
	}

	if _, err := os.Stat(filepath.Join(p.moduleDir, "vendor", "modules.txt")); err == nil {
		next = append([]string{"go mod vendor"}, next...)
	}
	next = append([]string{"go mod tidy"}, next...)
	if len(upgraded) > 0 {
		log.Printf("adding tfvalue will upgrade %s", strings.Join(upgraded, ", and "))
	}
	if len(outdated) > 0 {
		get := "go get " + strings.Join(outdated, " ")
		log.Printf("the provider will not compile with tfvalue until you upgrade what goes with the SDK:\n\t%s", get)
		next = append([]string{get}, next...)
	}
	return next
}
