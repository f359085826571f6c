package main

import (
	"fmt"
	"runtime"
	"strings"
	"text/tabwriter"
)

func (r *results) markdown(rounds int) string {
	var out strings.Builder
	fmt.Fprintf(&out, "%s, %d cores, %s/%s, %s. Rounds: %d.\n\n", r.cpu, runtime.NumCPU(), runtime.GOOS, runtime.GOARCH, runtime.Version(), rounds)
	table := tabwriter.NewWriter(&out, 0, 0, 1, ' ', 0)
	line := func(cells ...string) { fmt.Fprintf(table, "| %s\t|\n", strings.Join(cells, "\t| ")) }
	header := func(cells ...string) {
		line(cells...)
		line(strings.Fields(strings.Repeat("--- ", len(cells)))...)
	}
	header("work", "input", "tfvalue", "memory", "fastest peer", "its memory", "ratio", "target", "others")
	for _, row := range r.rows {
		if !row.isGrowth() {
			line(row.cells()...)
		}
	}
	fmt.Fprintln(table)
	header("growth", "1,000 elements", "10,000 elements", "time", "memory")
	for _, row := range r.rows {
		if a, b := row.sides[0], row.sides[len(row.sides)-1]; row.isGrowth() {
			line(row.input, duration(a.seconds()), duration(b.seconds()), times(b.over(a).Center), times(b.summary("B/op").Center/a.summary("B/op").Center))
		}
	}
	table.Flush()
	return out.String()
}

func (r *row) cells() []string {
	ours, peer := r.sides[0], r.peer()
	var fastest, itsMemory, ratio, target string
	if peer != nil {
		fastest, itsMemory, ratio = peer.name+" "+duration(peer.seconds()), peer.memory(), times(r.ratio())
		if len(ours.samples["sec/op"]) >= 6 { // fewer give no 95% interval
			ratio += " ±" + peer.over(ours).PctRangeString()
		}
	}
	if r.target() > 0 {
		target = times(r.target())
		if r.ratio() < r.target() {
			target += " **missed**"
		}
	}
	var others []string
	for _, s := range r.sides[1:] {
		if s != peer {
			others = append(others, strings.TrimPrefix(s.name, "~")+" "+duration(s.seconds()))
		}
	}
	return []string{r.work, r.input, duration(ours.seconds()), ours.memory(), fastest, itsMemory, ratio, target, strings.Join(others, ", ")}
}

// memory is what one operation allocates.
func (s *side) memory() string {
	bytes, units := s.summary("B/op").Center, []string{"B", "kB", "MB", "GB"}
	for ; bytes >= 1000 && len(units) > 1; units = units[1:] {
		bytes /= 1000
	}
	return significant(bytes) + " " + units[0]
}

func duration(seconds float64) string {
	units := []string{"s", "ms", "µs", "ns"}
	for ; seconds < 1 && len(units) > 1; units = units[1:] {
		seconds *= 1000
	}
	return significant(seconds) + " " + units[0]
}

func times(ratio float64) string { return significant(ratio) + "x" }

func significant(x float64) string {
	if x >= 100 {
		return fmt.Sprintf("%.0f", x)
	}
	return fmt.Sprintf("%.3g", x)
}
