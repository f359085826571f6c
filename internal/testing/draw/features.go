// Package draw makes random schemas and histories from a seed, as plain data that
// can be printed and shrunk.
//
// A property test gives [Check] a function of one [Case]:
//
//	draw.Check(t, draw.All(), 100, func(c draw.Case) error {
//		resource := c.Schema.Resource() // add the callbacks
//		...
//		for _, step := range c.Steps {
//			source := c.Schema.Source(step)
//			...
//		}
//	})
//
// The flag -seeds says how many cases to draw, -from where to start, and -seed reruns one.
package draw

// Features says what a Case may have. With the zero Features it has Optional
// scalars, collections and blocks, ordinary values, and only applies.
type Features struct {
	// In the schema.
	Required     bool
	Defaults     bool // also false, 0 and ""
	Computed     bool // with and without Optional
	ForceNew     bool
	WriteOnly    bool
	StateFunc    bool // lowercases
	DiffSuppress bool // ignores case
	CustomHash   bool
	AttrBlocks   bool // ConfigModeAttr
	SetNew       bool // and SetNewComputed; it needs Computed
	Nested       bool // lists of maps, and lists of lists

	// In the Extension.
	Nullable bool
	Native   bool

	// In values.
	OddMaps    bool // null values, keys such as "", "a.b" and "%", and a key equal to its value
	OddFloats  bool // those that a float64 does not hold
	BigInts    bool // above 2^53
	Collisions bool // strings with one CRC-32
	Unknowns   bool

	// In the history. A test that switches these on must look at each Step's Op and fields.
	IgnoreChanges bool // Schema.Source writes the lifecycle block
	Drift         bool
	RefreshOnly   bool
	NoRefresh     bool
	Import        bool
	Failures      bool
	Releases      bool // opting in at any step, and rolling back and forward

	// Returns adds steps that go back: an apply that changes nothing, drift to what is configured,
	// and an edit to what has drifted. It also ignores changes inside every kind of Native block.
	Returns bool

	// NullAgainstZero narrows the draw to where replacements are decided: few fields,
	// half of them ForceNew, most values null or zero, and longer histories.
	NullAgainstZero bool
}

// All returns every feature that widens the draw.
func All() Features {
	f := AllApplies()
	f.Drift, f.RefreshOnly, f.NoRefresh, f.Import, f.Failures, f.Releases = true, true, true, true, true, true
	return f
}

// AllApplies returns every feature that leaves each step an ordinary apply.
func AllApplies() Features {
	return Features{
		Required: true, Defaults: true, Computed: true, ForceNew: true, WriteOnly: true, StateFunc: true,
		DiffSuppress: true, CustomHash: true, AttrBlocks: true, SetNew: true, Nested: true,
		Nullable: true, Native: true,
		OddMaps: true, OddFloats: true, BigInts: true, Collisions: true, Unknowns: true,
		IgnoreChanges: true,
	}
}
