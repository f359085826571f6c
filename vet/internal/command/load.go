package command

import (
	"bytes"
	"compress/flate"
	"encoding/base64"
	"encoding/gob"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"slices"
	"strings"

	"github.com/tfvalue/tfvalue/vet/internal/survey"
)

// A program is the packages that the patterns name, judged together with all that they import.
type program struct {
	*survey.Survey
	named []*survey.Report
	dirs  map[string]string // the import path of each named package, by its directory

	moduleDir string // that of the first
	summary   func() // prints the last words of tfvalue-fix
}

// load surveys the packages. If some do not compile it returns an error, and what is known of the others.
func load(patterns []string, tags string) (*program, error) {
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	named, whole, err := list(patterns, tags)
	if err != nil {
		return nil, err
	}
	// Under -trimpath the cache would answer with the file names of another checkout.
	flags := []string{"-vettool=" + self, "-trimpath=false", "-json", "-survey", "-survey.print"}
	if !whole {
		flags = append(flags, importsFlag)
	}
	stdout, stderr, vetErr := runGo("vet", tags, append(flags, patterns...))
	reports, messages, err := readReports(stdout + stderr)
	if err != nil {
		return nil, err
	}
	p := &program{Survey: survey.New(reports, whole && vetErr == nil), dirs: make(map[string]string), moduleDir: named[0].moduleDir}
	for _, pkg := range named {
		p.dirs[pkg.dir] = pkg.path
	}
	// A package may report twice if it has tests and is also imported.
	seen := make(map[string]bool)
	for _, r := range reports {
		if p.dirs[r.Dir] != "" && !seen[r.Package] {
			seen[r.Package] = true
			p.named = append(p.named, r)
		}
	}
	if vetErr != nil || strings.Contains(messages, `"error":`) {
		return p, fmt.Errorf("some packages could not be checked; they must compile, with their tests:\n%s", messages)
	}
	return p, nil
}

func runGo(verb, tags string, args []string) (stdout, stderr string, err error) {
	if tags != "" {
		args = append([]string{"-tags=" + tags}, args...)
	}
	var out, errOut strings.Builder
	cmd := exec.Command("go", append([]string{verb}, args...)...)
	cmd.Stdout, cmd.Stderr = &out, &errOut
	err = cmd.Run()
	if errors.Is(err, exec.ErrNotFound) {
		errOut.WriteString(err.Error())
	}
	return out.String(), errOut.String(), err
}

type listed struct{ path, dir, moduleDir string }

// list returns the packages that patterns name, and whether their modules have no others.
func list(patterns []string, tags string) (named []listed, whole bool, err error) {
	named, err = find(patterns, tags)
	if err != nil {
		return nil, false, err
	}
	if len(named) == 0 {
		return nil, false, fmt.Errorf("%s matched no packages", strings.Join(patterns, " "))
	}

	var everything []string
	for _, pkg := range named {
		if pkg.moduleDir == "" {
			return named, false, nil
		}
		if pattern := pkg.moduleDir + "/..."; !slices.Contains(everything, pattern) {
			everything = append(everything, pattern)
		}
	}
	cwd, _ := os.Getwd()
	if slices.Contains(patterns, "./...") && slices.Equal(everything, []string{cwd + "/..."}) {
		return named, true, nil
	}
	all, err := find(everything, tags)
	return named, err == nil && len(all) == len(named), nil
}

func find(patterns []string, tags string) ([]listed, error) {
	const format = "{{.ImportPath}}\t{{.Dir}}\t{{with .Module}}{{.Dir}}{{end}}"
	stdout, stderr, err := runGo("list", tags, append([]string{"-e", "-find", "-f", format}, patterns...))
	if err != nil {
		return nil, errors.New(strings.TrimSpace(stderr))
	}
	var packages []listed
	for line := range strings.Lines(stdout) {
		if fields := strings.Split(strings.TrimSuffix(line, "\n"), "\t"); len(fields) == 3 {
			packages = append(packages, listed{fields[0], fields[1], fields[2]})
		}
	}
	return packages, nil
}

// A report travels as one line that starts with this.
const reportPrefix = "tfvalue-survey:"

func writeReport(w io.Writer, report *survey.Report) error {
	var data bytes.Buffer
	compressor, _ := flate.NewWriter(&data, flate.BestSpeed) // only a bad level is an error
	if err := errors.Join(gob.NewEncoder(compressor).Encode(report), compressor.Close()); err != nil {
		return err
	}
	_, err := fmt.Fprintln(w, reportPrefix+base64.StdEncoding.EncodeToString(data.Bytes()))
	return err
}

// readReports splits the output of go vet into reports and messages for the user.
func readReports(output string) (reports []*survey.Report, messages string, err error) {
	var kept []string
	for line := range strings.Lines(output) {
		line = strings.TrimRight(line, "\r\n")
		encoded, isReport := strings.CutPrefix(line, reportPrefix)
		if !isReport {
			if line != "{}" && !strings.HasPrefix(line, "# ") && !slices.Contains(kept, line) {
				kept = append(kept, line)
			}
			continue
		}
		report := new(survey.Report)
		data := flate.NewReader(base64.NewDecoder(base64.StdEncoding, strings.NewReader(encoded)))
		if err := gob.NewDecoder(data).Decode(report); err != nil {
			return nil, "", fmt.Errorf("reading the output of go vet: %w", err)
		}
		reports = append(reports, report)
	}
	slices.SortStableFunc(reports, func(a, b *survey.Report) int { return strings.Compare(a.Package, b.Package) })
	return reports, strings.Join(kept, "\n"), nil
}
