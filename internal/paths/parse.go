// Package paths parses and prints attribute paths, and holds the one error
// type that carries them.
package paths

import (
	"fmt"
	"math"
	"strconv"
	"strings"
)

var errSyntax = fmt.Errorf(`%w: malformed path; write it like rule.0.port or tags["a.b"]`, ErrNoAttribute)

// A Segment is one piece of a path as written. Only a type can say whether it
// is an attribute, an index or a key.
type Segment struct {
	Text   string
	Quoted bool
}

// Next reads the segment at path[pos:], where pos is 0 or an earlier result of
// Next below len(path), and returns the position after it.
func Next(path string, pos int) (Segment, int, error) {
	if path[pos] == '[' {
		return bracketed(path, pos+1)
	}
	if pos > 0 {
		if path[pos] != '.' {
			return Segment{}, 0, errSyntax
		}
		pos++
	}
	end := pos
	for end < len(path) && path[end] != '.' && path[end] != '[' {
		end++
	}
	if end == pos {
		return Segment{}, 0, errSyntax
	}
	return Segment{Text: path[pos:end]}, end, nil
}

func bracketed(path string, pos int) (Segment, int, error) {
	rest := path[pos:]
	if !strings.HasPrefix(rest, `"`) {
		digits, _, closed := strings.Cut(rest, "]")
		seg := Segment{Text: digits}
		if _, ok := seg.Index(); !ok || !closed {
			return Segment{}, 0, errSyntax
		}
		return seg, pos + len(digits) + 1, nil
	}
	quoted, err := strconv.QuotedPrefix(rest)
	if err != nil || !strings.HasPrefix(rest[len(quoted):], "]") {
		return Segment{}, 0, errSyntax
	}
	text, _ := strconv.Unquote(quoted) // QuotedPrefix has checked it
	return Segment{Text: text, Quoted: true}, pos + len(quoted) + 1, nil
}

// Rest returns what is left of path at pos, a result of Next, as a path of its own.
// What was malformed as a part stays so as a whole.
func Rest(path string, pos int) string {
	rest := path[pos:]
	switch {
	case pos == 0 || rest == "" || rest[0] == '[':
		return rest
	case rest[0] != '.': // a name straight after a bracket
		return "." + rest
	case len(rest) == 1 || rest[1] == '[':
		return rest
	}
	return rest[1:]
}

// Split returns the segments of path, as far as it is well formed.
func Split(path string) ([]Segment, error) {
	var segs []Segment
	for pos := 0; pos < len(path); {
		seg, next, err := Next(path, pos)
		if err != nil {
			return segs, err
		}
		segs, pos = append(segs, seg), next
	}
	return segs, nil
}

// Index reads s as a list index. One too large for any list saturates.
func (s Segment) Index() (int, bool) {
	if s.Quoted || s.Text == "" || len(s.Text) > 1 && s.Text[0] == '0' {
		return 0, false
	}
	var n int64
	for i := range len(s.Text) {
		digit := s.Text[i] - '0'
		if digit > 9 {
			return 0, false
		}
		n = min(n*10+int64(digit), math.MaxInt32)
	}
	return int(n), true
}

// IsCount reports whether s is # or %, which d.Get reads as a length.
func (s Segment) IsCount() bool {
	return !s.Quoted && (s.Text == "#" || s.Text == "%")
}
