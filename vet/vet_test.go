package vet_test

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// A comment in the provider lists the findings on its line, as patterns in
// back quotes. Its first word says when they are made: "want" always, "whole"
// only by the command, and "alone" only when each package is judged alone.
var (
	expectation = regexp.MustCompile("// (want|whole|alone) (`.*`)")
	findingLine = regexp.MustCompile(`^(?:.*testdata/provider/|\./)??([\w/]+\.go:\d+):\d+: (.*)`)
)

func expectations(t *testing.T, mode string) map[string][]string {
	want := make(map[string][]string)
	err := filepath.WalkDir(provider, func(path string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(path, ".go") {
			return err
		}
		for i, line := range strings.Split(read(t, path), "\n") {
			match := expectation.FindStringSubmatch(line)
			if match != nil && (match[1] == "want" || match[1] == mode) {
				place := fmt.Sprintf("%s:%d", strings.TrimPrefix(filepath.ToSlash(path), provider+"/"), i+1)
				want[place] = strings.Split(strings.Trim(match[2], "`"), "` `")
			}
		}
		return nil
	})
	if err != nil || len(want) == 0 {
		t.Fatalf("found %d expectations: %v", len(want), err)
	}
	return want
}

func compareFindings(t *testing.T, out, mode string) {
	root, err := filepath.Abs(provider)
	if err != nil {
		t.Fatal(err)
	}
	want := expectations(t, mode)
	for line := range strings.Lines(strings.ReplaceAll(out, root+"/", "")) {
		match := findingLine.FindStringSubmatch(line)
		if match == nil {
			if !strings.HasPrefix(line, "# ") {
				t.Errorf("not a finding: %s", line)
			}
			continue
		}
		place, message := match[1], match[2]
		i := slices.IndexFunc(want[place], func(pattern string) bool { return regexp.MustCompile(pattern).MatchString(message) })
		if i < 0 {
			t.Errorf("%s: unexpected: %s", place, message)
			continue
		}
		want[place] = slices.Delete(want[place], i, i+1)
	}
	for place, patterns := range want {
		for _, pattern := range patterns {
			t.Errorf("%s: no finding matches %s", place, pattern)
		}
	}
}

func TestFindings(t *testing.T) {
	out, code := run(t, provider, vetCommand, "./...")
	compareFindings(t, out, "whole")
	if code != 3 {
		t.Errorf("exit code %d, want 3", code)
	}
}

func TestFindingsUnderGoVet(t *testing.T) {
	out, _ := run(t, scratch(t), "go", "vet", "-vettool="+vetCommand, "./...")
	compareFindings(t, out, "alone")
}

// The go command caches what it has learnt of a package that was only imported.
func TestPackageThatWasFirstADependency(t *testing.T) {
	dir := scratch(t)
	mustRun(t, dir, vetCommand, "./aws")
	out, _ := run(t, dir, vetCommand, "./aws/queue")
	wantContains(t, out, `"name_prefix" is not`)
}

func TestHelperIsNotJudgedByPartOfItsCallers(t *testing.T) {
	out, _ := run(t, provider, vetCommand, "./google/compute")
	wantContains(t, out, `"zones" is not`)
	if strings.Contains(out, `"description"`) {
		t.Errorf("a package that was not named has this key:\n%s", out)
	}
}

func TestStats(t *testing.T) {
	out, _ := run(t, provider, vetCommand, "-unchecked", "./snowflake/...", "./rewritten")
	wantContains(t, out, "and could not check 1; checked 1 of 2 other uses", ": not checked\n")
}

func TestFlagsChooseChecks(t *testing.T) {
	only, _ := run(t, provider, vetCommand, "-lostzero", "./plain")
	others, _ := run(t, provider, vetCommand, "-lostzero=false", "./plain")
	if strings.Count(only, "\n") != 4 || strings.Count(only, "never sent") != 4 {
		t.Errorf("-lostzero gave:\n%s", only)
	}
	if strings.Contains(others, "never sent") || !strings.Contains(others, "is not in the schema") {
		t.Errorf("-lostzero=false gave:\n%s", others)
	}
	if out, _ := run(t, provider, vetCommand, "-test=false", "./ours"); strings.Contains(out, "_test.go") {
		t.Errorf("-test=false gave:\n%s", out)
	}
	out, _ := run(t, provider, vetCommand, "-c=0", "./plain")
	wantContains(t, out, `return d.Get("tokne")`)
}

func TestJSON(t *testing.T) {
	var tree map[string]map[string][]struct{ Posn, Message string }
	if err := json.Unmarshal([]byte(mustRun(t, provider, vetCommand, "-json", "./plain")), &tree); err != nil {
		t.Fatal(err)
	}
	zeros := tree["example.com/provider/plain"]["lostzero"]
	if len(zeros) != 4 {
		t.Fatalf("got %v, want four findings", zeros)
	}
	wantContains(t, zeros[0].Posn+zeros[0].Message, "zeros.go:", `"enabled"`)
}

func TestCodeThatDoesNotCompile(t *testing.T) {
	for name, c := range map[string]struct{ code, message string }{
		"type":   {"var _ = missing", "undefined: missing"},
		"syntax": {"func {", "broken.go:2"},
		"import": {`import "example.com/absent"`, "example.com/absent"},
	} {
		t.Run(name, func(t *testing.T) {
			dir := scratch(t)
			write(t, "package rewritten\n"+c.code+"\n", dir, "rewritten/broken.go")
			for _, command := range []string{vetCommand, fixCommand} {
				out, code := run(t, dir, command, "-fix", "./rewritten")
				wantContains(t, out, "must compile", c.message)
				if code != 1 {
					t.Errorf("exit code %d, want 1", code)
				}
			}
		})
	}
}

func TestPatternThatMatchesNothing(t *testing.T) {
	out, code := run(t, provider, vetCommand, "./absent")
	wantContains(t, out, "absent")
	if code != 1 {
		t.Errorf("exit code %d, want 1", code)
	}
}

// Each function here calls the next twice, so following every call would take 2^60 steps.
func TestCallsThatDouble(t *testing.T) {
	const depth = 60
	var code strings.Builder
	code.WriteString(`package doubling

import "github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

func resource() *schema.Resource {
	return &schema.Resource{Schema: block0().Schema, Read: func(d *schema.ResourceData, _ any) error {
		help0(d, &schema.Schema{})
		return d.Set("lift", nil)
	}}
}
`)
	for i := range depth {
		fmt.Fprintf(&code, `
func help%d(d *schema.ResourceData, s *schema.Schema) { help%d(d, s); help%[2]d(d, s) }
func block%[1]d() *schema.Resource {
	return &schema.Resource{Schema: map[string]*schema.Schema{
		"left": {Type: schema.TypeList, Elem: block%[2]d()}, "right": {Type: schema.TypeList, Elem: block%[2]d()},
	}}
}
`, i, i+1)
	}
	fmt.Fprintf(&code, "func help%d(*schema.ResourceData, *schema.Schema) {}\nfunc block%[1]d() *schema.Resource { return nil }\n", depth)

	dir := scratch(t)
	write(t, code.String(), dir, "doubling/doubling.go")
	out, _ := run(t, dir, vetCommand, "./doubling")
	wantContains(t, out, `did you mean "left"`)
}
