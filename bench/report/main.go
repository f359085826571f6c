// Command report runs the benchmarks and prints one table of the results.
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"regexp"
)

func main() {
	quick := flag.Bool("quick", false, "short rounds, without the CLI")
	docs := flag.String("docs", "", "the folder in which to rewrite benchmarks.md and benchmarks.svg")
	only := flag.String("bench", ".", "a regular expression for the names of the benchmarks to run")
	rounds := flag.Int("rounds", 1, "the number of rounds")
	flag.Parse()
	log.SetFlags(0)

	flags := []string{"-test.benchtime=30ms", "-turns=6"}
	if *quick {
		flags = []string{"-test.benchtime=20ms", "-test.short"}
	}
	r, err := measureAll(*only, *rounds, flags)
	if err != nil {
		log.Fatal(err)
	}
	table := r.markdown(*rounds)
	fmt.Print(table)
	if *docs != "" {
		if err := rewrite(*docs, table, r.chart()); err != nil {
			log.Fatal(err)
		}
	}
}

var generated = regexp.MustCompile(`(?s)<!-- results -->.*<!-- end of results -->`)

func rewrite(dir, table, chart string) error {
	path := filepath.Join(dir, "benchmarks.md")
	page, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	if !generated.Match(page) {
		return fmt.Errorf("%s has no place marked for the results", path)
	}
	page = generated.ReplaceAllLiteral(page, []byte("<!-- results -->\n"+table+"<!-- end of results -->"))
	if err := os.WriteFile(path, page, 0o644); err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(dir, "benchmarks.svg"), []byte(chart), 0o644)
}
