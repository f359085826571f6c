package draw

import (
	"slices"
	"strconv"

	"github.com/tfvalue/tfvalue/internal/testing/fixture"
)

// block returns old with some of it changed, so that plans are mostly small.
func (d drawer) block(s Schema, old Expr, isNew bool) Expr {
	var block Expr
	for _, f := range s {
		e, isSet := old.Item(f.Name)
		if isNew || d.OneIn(3) {
			isSet = !d.OneIn(3) || f.isBlock()
			e = d.value(f, e)
		} else if d.OneIn(2) {
			e.Unknown = false
		}
		if isSet {
			e.Key = f.Name
			block.Items = append(block.Items, e)
		}
	}
	return block
}

func (d drawer) value(f Field, old Expr) Expr {
	e := Expr{Unknown: d.features.Unknowns && d.OneIn(14)}
	if f.Elem == nil && f.Body == nil {
		e.Literal = d.literal(f.Kind)
		return e
	}
	count := fixture.Pick(d.Random, len(old.Items), len(old.Items), 0, 1, 1, 2, 3)
	if d.favoursZero() && f.Elem != nil {
		count = 0
	}
	if f.Has(MaxOne) || f.Kind > Map {
		count = min(count, 1)
	}
	for i := range count {
		isNew := i >= len(old.Items)
		var item Expr
		if !isNew {
			item = old.Items[i]
		}
		item = d.item(f, item, isNew)
		if _, isTaken := e.Item(item.Key); !isTaken || f.Kind != Map {
			e.Items = append(e.Items, item)
		}
	}
	if len(e.Items) > 1 && d.OneIn(8) {
		slices.Reverse(e.Items)
	}
	return e
}

func (d drawer) item(f Field, old Expr, isNew bool) Expr {
	item := old
	if f.Body != nil {
		item = d.block(f.Body, old, isNew)
	} else if isNew || d.OneIn(2) {
		item = d.value(*f.Elem, old)
	}
	if f.Kind != Map {
		return item
	}
	item.Key = old.Key
	if isNew || d.OneIn(5) {
		item.Key = d.key()
	}
	switch {
	case !d.features.OddMaps || f.Body != nil:
	case d.OneIn(8):
		item.Literal = "null"
	case f.Elem.Kind == String && d.OneIn(5):
		item.Literal = strconv.Quote(fixture.Pick(d.Random, item.Key, item.Key, "k", "j"))
	}
	return item
}

// No key is another with a dot and more after it, on which the SDK crashes.
func (d drawer) key() string {
	if d.features.OddMaps && d.OneIn(4) {
		return fixture.Pick(d.Random, "", "a.b", "%", "#", "0", "é f")
	}
	return fixture.Pick(d.Random, "k", "j", "l")
}

func (d drawer) favoursZero() bool { return d.features.NullAgainstZero && !d.OneIn(3) }

func (d drawer) literal(kind Kind) string {
	on := d.features
	switch {
	case kind.IsScalar() && d.favoursZero():
		return [...]string{Bool: "false", Int: "0", Float: "0", String: `""`}[kind]
	case kind == Bool:
		return fixture.Pick(d.Random, "false", "false", "true")
	case kind == Int && on.BigInts && d.OneIn(20):
		return "9007199254740993"
	case kind == Int:
		return fixture.Pick(d.Random, "0", "0", "1", "2")
	case kind == Float && on.OddFloats && d.OneIn(3):
		return fixture.Pick(d.Random, "0.3*100", "1/3", "0.1+0.2", "0.30000000000000004", "1e-7")
	case kind == Float:
		return fixture.Pick(d.Random, "0", "0", "0.1", "0.5")
	case kind == String && on.Collisions && d.OneIn(5):
		return fixture.Pick(d.Random, `"plumless"`, `"buckeroo"`)
	case kind == String:
		return fixture.Pick(d.Random, `""`, `""`, `"x"`, `"X"`, `"y"`)
	case on.Unknowns && d.OneIn(10):
		return `{k = unknown("v")}`
	}
	return fixture.Pick(d.Random, `false`, `0`, `""`, `"x"`, `[]`, `{}`, `["x"]`, `tolist(["x"])`, `toset(["x"])`,
		`{k = "v"}`, `tomap({k = "v"})`, `{k = null}`, `[1, {k = false}]`)
}
