package nullable

import (
	"maps"
	"strconv"
	"strings"

	"github.com/tfvalue/tfvalue/internal/sdk/sdkdata"
	"github.com/tfvalue/tfvalue/internal/tree"
)

// Follow keeps the Record of the top-level attribute f with its set blocks when their
// ranks change, as they do if drift removes one or a field is computed. Otherwise one
// block would be judged by what was configured for another. A block that is gone is
// forgotten. It reports whether the Record has changed.
func (r *Record) Follow(f *sdkdata.Field, from, to tree.Value) (changed bool) {
	if len(r.Configured) == 0 || !f.Holds(sdkdata.Set) || !f.Holds(sdkdata.ForcesReplace) {
		return false
	}
	newRanks := make(map[string]int)
	noteNewRanks(f, f.Name, from.Flat(), to.Flat(), newRanks)
	followed := make(map[string]string, len(r.Configured))
	for address, outline := range r.Configured {
		if moved, ok := movedAddress(f, address, newRanks); ok {
			followed[moved] = outline
		}
	}
	changed = !maps.Equal(followed, r.Configured)
	r.Configured = followed
	return changed
}

// noteNewRanks notes the rank in to of each set block, by its address in from.
func noteNewRanks(f *sdkdata.Field, address string, from, to tree.Value, newRanks map[string]int) {
	if !f.Holds(sdkdata.Set) || !f.Holds(sdkdata.ForcesReplace) {
		return
	}
	counterparts := sdkdata.CounterpartsIn(f, from, to, sdkdata.Alike)
	ranksTo := ranks(to)
	for i, rank := range ranks(from) {
		j := counterparts.Position(i)
		if j == sdkdata.Unpaired {
			continue
		}
		inner := childAddress(address, f.Child(i), rank)
		if f.Is(sdkdata.Set) {
			newRanks[inner] = ranksTo[j]
		}
		noteNewRanks(f.Child(i), inner, from.Child(i).Flat(), counterparts.Of(i).Flat(), newRanks)
	}
}

// movedAddress leaves the addresses of other attributes than f as they are.
func movedAddress(f *sdkdata.Field, address string, newRanks map[string]int) (moved string, exists bool) {
	steps := strings.Split(address, ".")
	if steps[0] != f.Name {
		return address, true
	}
	old, moved := f.Name, f.Name
	for _, step := range steps[1:] {
		if f == nil {
			return "", false // the schema no longer has it
		}
		old += "." + step
		if f.Is(sdkdata.Set) {
			rank, ok := newRanks[old]
			if !ok {
				return "", false
			}
			step = strconv.Itoa(rank)
		}
		if f.Elem != nil {
			f = f.Elem
		} else {
			f = f.Attr(step)
		}
		moved += "." + step
	}
	return moved, true
}
