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
		wantText(t, read(t, dir, "rewritten", filepath.Base(file)), encode(want))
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
	wantContains(t, mustRun(t, dir, fixCommand, "-diff", "./..."), "would convert 0 calls in 0 files")
}

func TestDiffIsAPatchThatApplies(t *testing.T) {
	patched, fixed := scratch(t), scratch(t)
	// Edits far apart and close together, so that hunks are both split and joined.
	var code strings.Builder
	code.WriteString("package rewritten\n\nfunc generated(d data) {\n")
	for gap := range 12 {
		code.WriteString("\tuse(d.Get(\"name\").(string))\n" + strings.Repeat("\tuse()\n", gap))
	}
	for _, dir := range []string{patched, fixed} {
		write(t, code.String()+"}\n", dir, "rewritten/generated.go")
	}
	mustRun(t, fixed, fixCommand, "-fix", "./rewritten")
	diff, _, _ := strings.Cut(mustRun(t, patched, fixCommand, "-diff", "./rewritten"), "tfvalue-fix: ")
	write(t, diff, patched, "fix.patch")
	if out := mustRun(t, patched, "git", "apply", "--verbose", "fix.patch"); strings.Contains(out, "offset") {
		t.Errorf("a hunk has the wrong line:\n%s", out)
	}
	for _, file := range sources(t) {
		wantText(t, read(t, patched, "rewritten", filepath.Base(file)), read(t, fixed, "rewritten", filepath.Base(file)))
	}
}

func TestFixSaysFirstWhatMustBeUpgraded(t *testing.T) {
	const framework = "github.com/hashicorp/terraform-plugin-framework"
	dir := scratch(t)
	for _, user := range []string{"ours", "modern", "blocks", "rewritten", "split"} {
		if err := os.RemoveAll(filepath.Join(dir, user)); err != nil {
			t.Fatal(err)
		}
	}
	write(t, "module "+framework+"\n", dir, "../framework/go.mod")
	mustRun(t, dir, "go", "mod", "edit", "-go=1.27", "-droprequire=github.com/tfvalue/tfvalue",
		"-require="+framework+"@v1.5.0", "-replace="+framework+"=../framework")
	out := mustRun(t, dir, fixCommand, "-fix", "./...")
	first, last, _ := strings.Cut(out, "tfvalue-fix: converted")
	wantContains(t, first, "will upgrade the SDK from v2.0.0", "will not compile", "go get "+framework+"@latest")
	wantContains(t, last, "next, run:\n\tgo get "+framework+"@latest\n\tgo mod tidy\n")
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
