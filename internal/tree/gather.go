package tree

// These build a container whose length is known only at its end, as in JSON.

// Slot returns a new slot that belongs to no container yet.
func (b *Builder) Slot() int {
	b.tree.nodes = append(b.tree.nodes, node{})
	return len(b.tree.nodes) - 1
}

// Gather makes a slot a container of n children, and moves the filled slots into it. For a
// map they are a key and a value in turn.
func (b *Builder) Gather(at, n int, slots []int) {
	first := len(b.tree.nodes)
	for _, slot := range slots {
		b.tree.nodes = append(b.tree.nodes, b.tree.nodes[slot])
	}
	b.tree.nodes[at] = node{tag: parentTag, x: uint64(first), n: uint32(n)}
}
