package rewritten

// noImports keeps its comment.
func noImports(d data) { use(d.Get("name").(string)) }
