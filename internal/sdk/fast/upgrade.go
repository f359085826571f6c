package fast

import (
	"context"
	"errors"
	"slices"
	"strconv"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfvalue/tfvalue/internal/number"
	"github.com/tfvalue/tfvalue/internal/statejson"
	"github.com/tfvalue/tfvalue/internal/tree"
)

// Upgrade is UpgradeResourceState, with this meta, and with a copy of the resource that prepare
// may change. A state that is current and fits the schema goes from its JSON straight to the wire.
func (s *Server) Upgrade(ctx context.Context, req *tfprotov5.UpgradeResourceStateRequest, meta any, prepare func(*schema.Resource)) (*tfprotov5.UpgradeResourceStateResponse, error) {
	r := s.resources.find(req.TypeName)
	if r == nil {
		return s.UpgradeResourceState(ctx, req)
	}
	prepared := *r.cached
	prepare(&prepared)
	if isCurrent(req, &prepared) {
		parse := roundedNumber
		if prepared.UseJSONNumber {
			parse = exactNumber
		}
		if stored, err := statejson.Decode(req.RawState.JSON, r.shape, parse); err == nil && stored.State() == tree.Known {
			if wire := r.encode(r.asState(stored)); wire != nil {
				return &tfprotov5.UpgradeResourceStateResponse{UpgradedState: wire}, nil
			}
		}
	}
	p := new(schema.Provider)
	p.SetMeta(meta)
	return sdkFor(p, req.TypeName, &prepared).UpgradeResourceState(ctx, req)
}

func isCurrent(req *tfprotov5.UpgradeResourceStateRequest, r *schema.Resource) bool {
	upgrades := func(u schema.StateUpgrader) bool { return int64(u.Version) == req.Version }
	return req.RawState != nil && len(req.RawState.Flatmap) == 0 && req.Version == int64(r.SchemaVersion) && !slices.ContainsFunc(r.StateUpgraders, upgrades)
}

// roundedNumber reads 9007199254740993 as 9007199254740992, since the SDK goes through a float64.
func roundedNumber(text string) (number.Number, error) {
	f, err := strconv.ParseFloat(text, 64)
	if err != nil {
		return number.Number{}, err
	}
	return exactNumber(strconv.FormatFloat(f, 'f', -1, 64))
}

var errUnusualNumber = errors.New("the SDK may send the number in another form")

// exactNumber refuses a whole number beyond an int64, which the SDK may send as a float, and
// one with so many digits that it may round them.
func exactNumber(text string) (number.Number, error) {
	const maxText = 100
	n, err := number.Parse(text)
	if err == nil && (n.Form == number.Decimal && n.IsWhole() || max(len(text), len(n.Text)) > maxText) {
		return n, errUnusualNumber
	}
	return n, err
}

// asState returns a stored object with no null for blocks, and nothing in a write-only attribute.
func (b *body) asState(object tree.Value) tree.Value {
	if len(b.blocks) == 0 && !b.hasWriteOnly {
		return object
	}
	return tree.Rebuild(object, func(i int, attr tree.Value) tree.Value {
		s, inner := b.fields[object.Key(i)], b.blocks[object.Key(i)]
		switch {
		case inner != nil && isBlock(s) && attr.State() == tree.Null:
			return tree.ZeroOf(attr.Shape())
		case inner != nil && isBlock(s):
			return tree.Rebuild(attr, func(_ int, block tree.Value) tree.Value { return inner.asState(block) })
		case s != nil && s.WriteOnly && attr.State() != tree.Null:
			return tree.NullOf(attr.Shape())
		}
		return attr
	})
}
