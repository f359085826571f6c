package command

import (
	"bytes"
	"cmp"
	"fmt"
	"go/format"
	"log"
	"maps"
	"os"
	"slices"

	"github.com/aymanbagabas/go-udiff"

	"github.com/tfvalue/tfvalue/vet/internal/ir"
	"github.com/tfvalue/tfvalue/vet/internal/survey"
)

// apply makes the rewrites, or with onlyDiff prints them. It writes no file
// until it has the new text of all.
func (p *program) apply(onlyDiff bool) error {
	edits := make(map[string][]survey.Edit)
	count := 0
	for _, report := range p.named {
		for _, r := range p.Permitted(report.Rewrites) {
			file := r.Sites[0].File
			if edits[file] == nil {
				edits[file] = slices.Clone(r.Import)
			}
			edits[file] = append(edits[file], r.Edits...)
			count++
		}
	}

	files := slices.Sorted(maps.Keys(edits))
	rewritten := make(map[string][]byte)
	for _, file := range files {
		before, err := os.ReadFile(file)
		if err != nil {
			return err
		}
		rewritten[file], err = edited(before, edits[file])
		if err != nil {
			return fmt.Errorf("%s: %w; nothing was rewritten", file, err)
		}
		if onlyDiff {
			fmt.Print(udiff.Unified(file+" (old)", file+" (new)", string(before), string(rewritten[file])))
		}
	}
	if onlyDiff || count == 0 {
		return nil
	}

	for _, file := range files {
		if err := os.WriteFile(file, rewritten[file], 0o666); err != nil {
			return err
		}
	}
	log.Printf("rewrote %d calls in %d files", count, len(files))
	if _, _, err := runGo("list", "", []string{"-find", ir.Library}); err != nil {
		log.Printf("now run go mod tidy, to add %s to go.mod", ir.Library)
	}
	return nil
}

var byteOrderMark = []byte("\ufeff")

// edited returns the source with the edits made, formatted, and with its own
// line endings and byte order mark.
func edited(source []byte, edits []survey.Edit) ([]byte, error) {
	slices.SortStableFunc(edits, func(a, b survey.Edit) int {
		return cmp.Or(cmp.Compare(a.Start, b.Start), cmp.Compare(a.End, b.End))
	})
	var out []byte
	done := 0
	for _, e := range edits {
		if e.Start < done || e.End > len(source) {
			return nil, fmt.Errorf("the edit at byte %d does not fit", e.Start)
		}
		out = append(append(out, source[done:e.Start]...), e.Text...)
		done = e.End
	}
	out, err := format.Source(append(out, source[done:]...))
	if err != nil {
		return nil, err
	}

	if 2*bytes.Count(source, []byte("\r\n")) > bytes.Count(source, []byte("\n")) {
		out = bytes.ReplaceAll(out, []byte("\n"), []byte("\r\n"))
	}
	if bytes.HasPrefix(source, byteOrderMark) {
		out = slices.Concat(byteOrderMark, out)
	}
	return out, nil
}
