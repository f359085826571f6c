package nullable

import (
	"github.com/tfvalue/tfvalue/internal/sdk/sdkdata"
	"github.com/tfvalue/tfvalue/internal/tree"
)

// ResolveWrite returns what a write of v means, given what was planned or stored.
func ResolveWrite(f *sdkdata.Field, v, expected tree.Value) tree.Value {
	switch {
	case !f.Holds(sdkdata.Nullable):
		return v
	case f.Is(sdkdata.Nullable) && v.IsPlain():
		return resolvePlain(v, expected)
	}
	return sdkdata.Zip(f, v, expected, sdkdata.Alike, ResolveWrite)
}

// resolvePlain returns what a blank from a plain Go type means. A bool cannot say
// unset, so an API that answers false may mean either: keep whichever was planned or
// stored. Taking it for false would give a diff that never settles.
func resolvePlain(blank, expected tree.Value) tree.Value {
	if sdkdata.IsBlank(expected) {
		return expected
	}
	return blank
}
