package main

import (
	"io"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/tfvalue/tfvalue/internal/testing/fixture"
	"github.com/tfvalue/tfvalue/internal/testing/tofutest"
)

func read(path string) string { return string(fixture.Must(os.ReadFile(path))) }

func TestPrintsWhatTheREADMEShows(t *testing.T) {
	log.SetOutput(io.Discard)
	var out strings.Builder
	if err := compare(&out); err != nil {
		t.Fatal(err)
	}
	table := regexp.MustCompile(` +\n`).ReplaceAllString(out.String(), "\n")
	if !strings.Contains(read("../../README.md"), "```text\n"+table+"```") {
		t.Errorf("the README does not show:\n%s", table)
	}
}

func TestTheCommandsInItsREADME(t *testing.T) {
	cli := tofutest.NewCLI(t, "")
	cli.Write("main.tf", read("main.tf"))
	script := regexp.MustCompile("(?s)```sh\n(.*?)```").FindStringSubmatch(read("README.md"))[1]
	// It runs in a scratch folder, with whichever CLI there is.
	script = strings.Replace(script, "go build -o bin/", `go build -C "$SOURCE" -o "$PWD/bin/"`, 1)
	cmd := exec.CommandContext(t.Context(), "sh", "-ec", `tofu() { "$CLI" "$@" -no-color; }`+"\n"+script)
	cmd.Dir, cmd.Env = cli.Dir, append(cli.Env, "SOURCE="+fixture.Must(filepath.Abs(".")), "CLI="+cli.Path)
	out, err := cmd.CombinedOutput()
	if want := regexp.MustCompile(`(?s)2 added.*\+ advertise += false.*1 changed.*- advertise += false -> null.*1 changed.*No changes`); err != nil || !want.Match(out) {
		t.Errorf("%v\n%s", err, out)
	}
}
