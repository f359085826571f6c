package vet_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/aymanbagabas/go-udiff"
)

const behaviour = "testdata/behaviour"

// realModule returns a copy of testdata/behaviour as a module that has the real
// SDK, and the library that lies beside this module.
func realModule(t *testing.T) string {
	t.Helper()
	library, err := filepath.Abs("..")
	if _, absent := os.Stat(filepath.Join(library, "tfvalue.go")); testing.Short() || err != nil || absent != nil {
		t.Skip("it builds the SDK and the library")
	}
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS(behaviour)); err != nil {
		t.Fatal(err)
	}
	write(t, read(t, library, "go.mod"), dir, "go.mod")
	write(t, read(t, library, "go.sum"), dir, "go.sum")
	const path = "github.com/tfvalue/tfvalue"
	mustRun(t, dir, "go", "mod", "edit", "-module=example.com/behaviour", "-require="+path+"@v0.0.0", "-replace="+path+"="+library)
	download(t, library)
	return dir
}

func TestFixKeepsEveryRequest(t *testing.T) {
	dir := realModule(t)
	before := mustRun(t, dir, "go", "run", ".")
	wantSame := func() {
		t.Helper()
		if diff := udiff.Unified("before", "after", before, mustRun(t, dir, "go", "run", ".")); diff != "" {
			t.Fatalf("the requests differ:\n%.3000s", diff)
		}
	}

	summary := mustRun(t, dir, fixCommand, "-fix", "./...")
	wantContains(t, summary, "and 3 helpers", `it tells an empty block or "" by the nil`, "-reorder would remove 3 more", "next, run:")
	wantText(t, read(t, dir, "converted.go"), read(t, behaviour, "converted.go.golden"))
	wantText(t, read(t, dir, "left.go"), read(t, behaviour, "left.go"))
	wantSame()
	wantContains(t, mustRun(t, dir, fixCommand, "-fix", "./..."), "converted 0 calls in 0 files")

	mustRun(t, dir, fixCommand, "-fix", "-reorder", "./...")
	if converted := read(t, dir, "converted.go"); strings.Contains(converted, "schema.Set") {
		t.Errorf("-reorder has left a set:\n%s", converted)
	}
	wantSame()
	mustRun(t, dir, "go", "vet", ".")
}

// download fetches what the library requires, since the commands run with no proxy.
func download(t *testing.T, library string) {
	t.Helper()
	if out, err := exec.CommandContext(t.Context(), "go", "-C", library, "mod", "download").CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
}
