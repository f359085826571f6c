package tree

import "github.com/tfvalue/tfvalue/internal/number"

// A Tree holds the nodes of flat values, and what they refer to.
type Tree struct {
	nodes   []node
	text    string // usually the wire bytes
	strings []string
	links   []Value
}

// A node has no pointers, so the collector does not scan a tree.
type node struct {
	tag  tag
	form number.Form
	held bool   // the text is strings[x], and not text[x:x+n]; n says only whether it is empty
	n    uint32 // the length of the text, or the number of children
	x    uint64 // bits, an offset, or the index of the first child or of a link
}

type tag uint8

const (
	unsetTag tag = iota // reads as null
	nullTag
	unknownTag // its text is the refinements
	bitsTag    // a bool, or a number that is not a decimal
	textTag    // a string or a decimal
	parentTag  // children are consecutive; in a map, each follows its key
	linkTag    // a Value of another tree, or a lazy one
)

// states has an entry for every three bits, so that indexing it needs no check.
var states = [8]State{unsetTag: Null, nullTag: Null, unknownTag: Unknown, bitsTag: Known, textTag: Known, parentTag: Known, linkTag: Known}

func (n *node) state() State { return states[n.tag&7] }

// These refer to no tree, so all values share them.
var (
	nullNode    = &node{tag: nullTag}
	unknownNode = &node{tag: unknownTag}
	zeroNode    = &node{tag: bitsTag}
	emptyNode   = &node{tag: textTag}
	noChildren  = &node{tag: parentTag}
)

func (t *Tree) textOf(n *node) string {
	if n.held {
		return t.strings[n.x]
	}
	return t.text[n.x : n.x+uint64(n.n)]
}
