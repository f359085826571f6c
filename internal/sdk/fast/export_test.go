package fast

import (
	"context"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"

	"github.com/tfvalue/tfvalue/internal/sample"
)

const MinBlocks = minBlocks

var IsBlock = isBlock

// Shortens reports whether the plan can be made from a part of some set.
func (s *Server) Shortens(req *tfprotov5.PlanResourceChangeRequest) bool {
	r := s.resources.find(req.TypeName)
	plan := func(req *tfprotov5.PlanResourceChangeRequest) (*tfprotov5.PlanResourceChangeResponse, error) {
		return s.GRPCProviderServer.PlanResourceChange(context.Background(), req)
	}
	return r.planBySample(req, sample.Pair{Prior: r.decode(req.PriorState), Proposed: r.decode(req.ProposedNewState)}, r.decode(req.Config), plan) != nil
}
