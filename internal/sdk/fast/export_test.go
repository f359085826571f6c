package fast

import (
	"context"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
)

const MinBlocks = minBlocks

var IsBlock = isBlock

// Shortens reports whether the plan can be made from a part of some set.
func (s *Server) Shortens(req *tfprotov5.PlanResourceChangeRequest) bool {
	r := s.resources.find(req.TypeName)
	plan := func(req *tfprotov5.PlanResourceChangeRequest) (*tfprotov5.PlanResourceChangeResponse, error) {
		return s.GRPCProviderServer.PlanResourceChange(context.Background(), req)
	}
	return r.planDifferences(req, r.decode(req.PriorState), r.decode(req.ProposedNewState), r.decode(req.Config), plan) != nil
}
