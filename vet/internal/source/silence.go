package source

import (
	"go/ast"
	"go/token"
	"strings"
)

const directive = "tfvalue:ignore"

type line struct {
	file   *token.File
	number int
}

func (x *Index) lineOf(pos token.Pos) line {
	return line{x.Fset.File(pos), x.Fset.PositionFor(pos, false).Line}
}

// IsSilenced reports whether a comment silences the findings on the line of pos.
func (x *Index) IsSilenced(pos token.Pos) bool {
	return x.silenced[x.lineOf(pos)]
}

// recordSilenced notes the line that each directive is for: its own if it
// follows code, and otherwise the first after its group of comments.
func (x *Index) recordSilenced(file *ast.File) {
	var code map[line]bool
	for _, group := range file.Comments {
		for _, comment := range group.List {
			words := strings.Fields(strings.TrimPrefix(comment.Text, "//"))
			if len(words) == 0 || words[0] != directive {
				continue
			}
			if code == nil {
				code = x.linesWithCode(file)
			}
			target := x.lineOf(comment.Pos())
			if !code[target] {
				target = x.lineOf(group.List[len(group.List)-1].Pos())
				target.number++
			}
			x.silenced[target] = true
		}
	}
}

func (x *Index) linesWithCode(file *ast.File) map[line]bool {
	lines := make(map[line]bool)
	ast.Inspect(file, func(n ast.Node) bool {
		if _, isComment := n.(*ast.CommentGroup); n == nil || isComment {
			return false
		}
		lines[x.lineOf(n.Pos())] = true
		lines[x.lineOf(n.End()-1)] = true
		return true
	})
	return lines
}
