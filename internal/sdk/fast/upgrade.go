package fast

import (
	"context"
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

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
		parse := statejson.Rounded
		if prepared.UseJSONNumber {
			parse = statejson.Exact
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
