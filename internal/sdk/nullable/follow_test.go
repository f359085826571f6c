package nullable

import (
	"maps"
	"testing"
)

func TestFollow(t *testing.T) {
	const a, b = `{"name":"a","flag":false}`, `{"name":"b"}`
	set := resource(t, Updated).Attr("fixed_set")
	applied := outlines{"fixed": "v", "fixed_set": "((z)(n))", "fixed_set.0.flag": "z", "fixed_set.1.flag": "n"}
	for _, c := range []struct {
		name, to string
		extra    outlines
		want     outlines
	}{
		{"nothing moves", "[" + b + "," + a + "]", nil, applied},
		{"a block is gone", "[" + b + "]", nil, outlines{"fixed": "v", "fixed_set": "((z)(n))", "fixed_set.0.flag": "n"}},
		{"the last block is gone", "[" + a + "]", nil, outlines{"fixed": "v", "fixed_set": "((z)(n))", "fixed_set.0.flag": "z"}},
		{"a block comes first", `[{"name":"0"},` + a + "," + b + "]", nil,
			outlines{"fixed": "v", "fixed_set": "((z)(n))", "fixed_set.1.flag": "z", "fixed_set.2.flag": "n"}},
		{"the schema has lost a block", "[" + a + "," + b + "]", outlines{"fixed_set.0.gone.0.flag": "z"}, applied},
	} {
		r := Record{Configured: maps.Clone(applied)}
		maps.Copy(r.Configured, c.extra)
		changed := r.Follow(set, parse(set, "["+a+","+b+"]"), parse(set, c.to))
		if !maps.Equal(r.Configured, c.want) || changed != (c.extra != nil || !maps.Equal(c.want, applied)) {
			t.Errorf("%s: got %v, changed = %t; want %v", c.name, r.Configured, changed, c.want)
		}
	}
}
