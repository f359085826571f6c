package main

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"os/exec"
	"slices"
	"strings"

	"golang.org/x/perf/benchfmt"
	"golang.org/x/perf/benchmath"
)

type results struct {
	cpu  string
	rows []*row // in the order in which they ran
}

// A row is one kind of work on one input.
type row struct {
	work, input string
	sides       []*side
}

type side struct {
	name    string
	samples map[string][]float64 // by unit
}

func (r *results) measure(label string, flags []string) error {
	cmd := exec.Command("go", slices.Concat([]string{"test", "-run=^$", "-timeout=1h"}, flags)...)
	cmd.Stderr = os.Stderr
	stdout, err := cmd.StdoutPipe()
	if err != nil {
		return err
	}
	if err := cmd.Start(); err != nil {
		return err
	}
	var output bytes.Buffer
	last := ""
	for reader := benchfmt.NewReader(io.TeeReader(stdout, &output), "go test"); reader.Scan(); {
		result, ok := reader.Result().(*benchfmt.Result)
		if !ok {
			continue
		}
		if work := r.add(result); work != last {
			fmt.Fprintf(os.Stderr, "%s: %s\n", label, work)
			last = work
		}
	}
	if err := cmd.Wait(); err != nil {
		return fmt.Errorf("go test: %w\n%s", err, output.Bytes())
	}
	return nil
}

func (r *results) add(result *benchfmt.Result) (work string) {
	base, parts := result.Name.Parts()
	work, input, name := string(base), string(parts[0][1:]), string(parts[1][1:])
	r.cpu = strings.TrimSpace(result.GetConfig("cpu"))
	row := findOrAdd(&r.rows, func(r *row) bool { return r.work == work && r.input == input }, &row{work: work, input: input})
	side := findOrAdd(&row.sides, func(s *side) bool { return s.name == name }, &side{name, map[string][]float64{}})
	for _, v := range result.Values {
		side.samples[v.Unit] = append(side.samples[v.Unit], v.Value)
	}
	return work
}

func findOrAdd[T any](items *[]T, match func(T) bool, item T) T {
	if i := slices.IndexFunc(*items, match); i >= 0 {
		return (*items)[i]
	}
	*items = append(*items, item)
	return item
}

// summary is the median, with its 95% confidence interval.
func (s *side) summary(unit string) benchmath.Summary {
	if len(s.samples[unit]) == 0 {
		return benchmath.Summary{}
	}
	return benchmath.AssumeNothing.Summary(benchmath.NewSample(slices.Clone(s.samples[unit]), &benchmath.DefaultThresholds), 0.95)
}

func (s *side) seconds() float64 { return s.summary("sec/op").Center }

func (r *row) isGrowth() bool { return r.work == "Growth" }

func (r *row) target() float64 { return r.sides[0].summary("target").Center }

// peer returns the fastest peer that does the same work, or nil.
func (r *row) peer() (fastest *side) {
	for _, s := range r.sides[1:] {
		if !strings.HasPrefix(s.name, "~") && (fastest == nil || s.seconds() < fastest.seconds()) {
			fastest = s
		}
	}
	return fastest
}

func (r *row) ratio() float64 { return r.peer().seconds() / r.sides[0].seconds() }
