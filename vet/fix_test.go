package vet_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// compareGolden checks each file of the package rewritten in dir. One with no
// .golden beside it must be unchanged.
func compareGolden(t *testing.T, dir string, encode func(string) string) {
	t.Helper()
	for _, file := range sources(t) {
		want := read(t, file)
		if golden, err := os.ReadFile(file + ".golden"); err == nil {
			want = string(golden)
		}
		if got := read(t, dir, "rewritten", filepath.Base(file)); got != encode(want) {
			t.Errorf("%s is now:\n%s", filepath.Base(file), got)
		}
	}
}

func sources(t *testing.T) []string {
	files, err := filepath.Glob(provider + "/rewritten/*.go")
	if err != nil || len(files) == 0 {
		t.Fatalf("found %d files: %v", len(files), err)
	}
	return files
}

func asIs(text string) string { return text }

func TestFix(t *testing.T) {
	dir := scratch(t)
	mustRun(t, dir, fixCommand, "-fix", "./...")
	compareGolden(t, dir, asIs)
	mustRun(t, dir, "go", "vet", "./rewritten")
	mustRun(t, dir, "go", "build", "./...")
	if out := mustRun(t, dir, fixCommand, "-fix", "-diff", "./..."); out != "" {
		t.Errorf("a second run would change:\n%s", out)
	}
}

func TestFixUnderGoFix(t *testing.T) {
	dir := scratch(t)
	mustRun(t, dir, "go", "fix", "-fixtool="+fixCommand, "./rewritten")
	compareGolden(t, dir, asIs)
}

func TestFixKeepsLineEndingsAndByteOrderMark(t *testing.T) {
	windows := func(text string) string { return "\ufeff" + strings.ReplaceAll(text, "\n", "\r\n") }
	dir := scratch(t)
	for _, file := range sources(t) {
		write(t, windows(read(t, file)), dir, "rewritten", filepath.Base(file))
	}
	mustRun(t, dir, fixCommand, "-fix", "./rewritten")
	compareGolden(t, dir, windows)
}

func TestOnlyFixChangesFiles(t *testing.T) {
	dir := scratch(t)
	diff := mustRun(t, dir, fixCommand, "-fix", "-diff", "./rewritten")
	wantContains(t, diff, `-func noImports(d data) { use(d.Get("name").(string)) }`, `+func noImports(d data) { use(tfvalue.Get[string](d, "name")) }`)
	list, _ := run(t, dir, fixCommand, "./rewritten")
	wantContains(t, list, "noimports.go:4:36: Get can be tfvalue.Get[string]")
	if read(t, dir, "rewritten/noimports.go") != read(t, provider, "rewritten/noimports.go") {
		t.Error("a file was changed")
	}
}

// A helper can be converted only by one who has seen all its callers.
func TestFixOfAnExportedHelper(t *testing.T) {
	dir := scratch(t)
	web := filepath.Join(dir, "azurerm/web/web.go")
	write(t, strings.Replace(read(t, web), `"plan", "plans"`, `"plan", "host"`, 1), web)

	mustRun(t, dir, fixCommand, "-fix", "./azurerm/...")
	wantContains(t, read(t, web), `m.ResourceData.HasChanges("plan", "host")`)
	mustRun(t, dir, fixCommand, "-fix", "./...")
	wantContains(t, read(t, web), `tfvalue.Changed(m.ResourceData, "plan", "host")`)
}

// The Extension that makes the path Nullable is in a package that is not named.
func TestFixLeavesWhatMayBeNullable(t *testing.T) {
	dir := scratch(t)
	mustRun(t, dir, fixCommand, "-fix", "./split/provider")
	wantContains(t, read(t, dir, "split/provider/provider.go"), `d.HasChange("advertise")`)
}
