// Package tofutest runs real OpenTofu, or Terraform, in tests.
package tofutest

import (
	"bytes"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tfvalue/tfvalue/internal/testing/fixture"
)

// A CLI runs commands in a folder of its own, with no network.
type CLI struct {
	Path string
	Dir  string
	Env  []string

	t          testing.TB
	stopServer func()
}

// Find returns the path of the CLI that TFVALUE_CLI names, and fails the test if
// there is no such program. With no name it looks for tofu and then terraform, and
// skips the test if neither is on PATH. Under -short it skips the test even if one is.
func Find(t testing.TB) string {
	t.Helper()
	path := find(t)
	fixture.SkipSlow(t)
	return path
}

func find(t testing.TB) string {
	t.Helper()
	if name := os.Getenv("TFVALUE_CLI"); name != "" {
		path, err := exec.LookPath(name)
		if err != nil {
			t.Fatalf("TFVALUE_CLI: %v", err)
		}
		return path
	}
	for _, name := range []string{"tofu", "terraform"} {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	t.Skip("neither tofu nor terraform is on PATH")
	return ""
}

// NewCLI uses the CLI that Find gives. config is the CLI configuration.
func NewCLI(t testing.TB, config string) *CLI {
	t.Helper()
	c := &CLI{t: t, Path: Find(t), Dir: t.TempDir()}
	for _, entry := range os.Environ() {
		if !strings.HasPrefix(entry, "TF_") {
			c.Env = append(c.Env, entry)
		}
	}
	c.Env = append(c.Env, "CHECKPOINT_DISABLE=1", "TF_IN_AUTOMATION=1", "TF_INPUT=0", "TF_CLI_CONFIG_FILE="+c.Write("cli.tfrc", config))
	return c
}

// Write writes a file in the folder and returns its path.
func (c *CLI) Write(name, content string) string {
	c.t.Helper()
	path := filepath.Join(c.Dir, name)
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		c.t.Fatal(err)
	}
	return path
}

// Run returns a command's output and exit code.
func (c *CLI) Run(args ...string) (stdout, stderr string, code int) {
	c.t.Helper()
	var out, errOut bytes.Buffer
	cmd := exec.CommandContext(c.t.Context(), c.Path, args...)
	cmd.Dir, cmd.Env, cmd.Stdout, cmd.Stderr = c.Dir, c.Env, &out, &errOut
	if err := cmd.Run(); err != nil && !errors.As(err, new(*exec.ExitError)) {
		c.t.Fatal(err)
	}
	return out.String(), errOut.String(), cmd.ProcessState.ExitCode()
}

// Must returns a command's output, and ends the test unless it succeeds.
func (c *CLI) Must(args ...string) string {
	c.t.Helper()
	stdout, stderr, code := c.Run(args...)
	if code != 0 {
		c.t.Fatalf("%s: exit code %d\n%s%s", strings.Join(args, " "), code, stdout, stderr)
	}
	return stdout
}
