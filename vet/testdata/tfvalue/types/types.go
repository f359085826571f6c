// Package types stands in for the library's, with declarations only.
package types

type Attribute struct{ Optional bool }

type Block struct {
	Attributes map[string]*Attribute
	BlockTypes map[string]*NestedBlock
}

type NestedBlock struct {
	Block
	Nesting int
}

const NestingMap = 5
