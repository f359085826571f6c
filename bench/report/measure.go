package main

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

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

func run(program string, args ...string) ([]byte, error) {
	cmd := exec.Command(program, args...)
	cmd.Stderr = os.Stderr
	output, err := cmd.Output()
	if err != nil {
		return nil, fmt.Errorf("%s: %w\n%s", cmd, err, output)
	}
	return output, nil
}

// leading are what a user waits for. The last comes first in the table.
var leading = []string{"BenchmarkPlanASet", "BenchmarkUpgradeState", "BenchmarkPlanCalls", "BenchmarkWholePlan"}

// measureAll runs the benchmarks whose names match a pattern.
func measureAll(pattern string, rounds int, flags []string) (*results, error) {
	dir, err := os.MkdirTemp("", "bench")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	program := filepath.Join(dir, "bench.test")
	if _, err := run("go", "test", "-c", "-o", program); err != nil {
		return nil, err
	}
	listed, err := run(program, "-test.list="+pattern)
	if err != nil {
		return nil, err
	}
	names := slices.DeleteFunc(strings.Fields(string(listed)), func(name string) bool { return !strings.HasPrefix(name, "Benchmark") })
	slices.SortStableFunc(names, func(a, b string) int { return slices.Index(leading, b) - slices.Index(leading, a) })
	r := new(results)
	// Whole rounds, and not -count, so that drift in the machine hits all sides alike.
	for round := range rounds {
		// Each has a process to itself, so that none inherits the heap of the one before.
		for _, name := range names {
			start := time.Now()
			if err := r.measure(program, name, flags); err != nil {
				return nil, err
			}
			fmt.Fprintf(os.Stderr, "round %d of %d: %s took %.0f s\n", round+1, rounds, name, time.Since(start).Seconds())
		}
	}
	return r, nil
}

func (r *results) measure(program, name string, flags []string) error {
	output, err := run(program, append([]string{"-test.run=^$", "-test.bench=^" + name + "$"}, flags...)...)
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

func (r *row) isGrowth() bool { return strings.HasPrefix(r.work, "Growth") }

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
