package main

import (
	"bytes"
	"fmt"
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

func goTest(args ...string) ([]byte, error) {
	cmd := exec.Command("go", append([]string{"test"}, args...)...)
	cmd.Stderr = os.Stderr
	output, err := cmd.Output()
	if err != nil {
		return nil, fmt.Errorf("go test: %w\n%s", err, output)
	}
	return output, nil
}

func listBenchmarks(pattern string) ([]string, error) {
	output, err := goTest("-list=" + pattern)
	names := slices.DeleteFunc(strings.Fields(string(output)), func(name string) bool { return !strings.HasPrefix(name, "Benchmark") })
	return names, err
}

func (r *results) measure(name string, flags []string) error {
	output, err := goTest(append([]string{"-run=^$", "-timeout=1h", "-bench=^" + name + "$"}, flags...)...)
	for reader := benchfmt.NewReader(bytes.NewReader(output), "go test"); reader.Scan(); {
		if result, ok := reader.Result().(*benchfmt.Result); ok {
			r.add(result)
		}
	}
	return err
}

func (r *results) add(result *benchfmt.Result) {
	base, parts := result.Name.Parts()
	work, input, name := string(base), string(parts[0][1:]), string(parts[1][1:])
	name, _, _ = strings.Cut(name, "#") // package testing numbers the turns after the first
	r.cpu = strings.TrimSpace(result.GetConfig("cpu"))
	row := findOrAdd(&r.rows, func(r *row) bool { return r.work == work && r.input == input }, &row{work: work, input: input})
	side := findOrAdd(&row.sides, func(s *side) bool { return s.name == name }, &side{name, map[string][]float64{}})
	for _, v := range result.Values {
		side.samples[v.Unit] = append(side.samples[v.Unit], v.Value)
	}
}

func findOrAdd[T any](items *[]T, match func(T) bool, item T) T {
	if i := slices.IndexFunc(*items, match); i >= 0 {
		return (*items)[i]
	}
	*items = append(*items, item)
	return item
}

// summary is the median, with its 95% confidence interval.
func summary(samples []float64) benchmath.Summary {
	if len(samples) == 0 {
		return benchmath.Summary{}
	}
	return benchmath.AssumeNothing.Summary(benchmath.NewSample(slices.Clone(samples), &benchmath.DefaultThresholds), 0.95)
}

func (s *side) summary(unit string) benchmath.Summary { return summary(s.samples[unit]) }

// over returns how many times as long s takes as other, turn by turn.
func (s *side) over(other *side) benchmath.Summary {
	var ratios []float64
	for turn, seconds := range s.samples["sec/op"] {
		ratios = append(ratios, seconds/other.samples["sec/op"][turn])
	}
	return summary(ratios)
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

func (r *row) ratio() float64 { return r.peer().over(r.sides[0]).Center }
