package request_test

import (
	"testing"

	"github.com/tfvalue/tfvalue/internal/sdk/request"
	"github.com/tfvalue/tfvalue/internal/testing/fixture"
	. "github.com/tfvalue/tfvalue/internal/testing/subject"
	"github.com/tfvalue/tfvalue/internal/tree"
)

// requestOf returns that of an apply from one object of the thing to another.
func requestOf(thing *Thing, config, plan, state Object) *request.Request {
	resource := fixture.Must(request.NewResource(thing.Resource, request.Extension{}, false))
	return request.New(resource, request.Applying, thing.Wire(config), thing.Wire(plan), thing.Wire(state))
}

func TestWhatIsExpectedIsProposedPlannedOrStored(t *testing.T) {
	r := requestOf(FlagThing(), nil, Object{"other": "planned"}, Object{"other": "stored"})
	Must(t, Equal("in an apply", r.Expected("other").Text(), "planned"))
	r.Phase = request.Reading
	Must(t, Equal("in a refresh", r.Expected("other").Text(), "stored"))
	r.AfterImport = true
	Must(t, Equal("after an import", r.Expected("other").State(), tree.Unavailable))
	r.Phase, r.Proposed = request.Planning, request.Attributes{"other": tree.FromVerbatim("proposed")}
	Must(t, Equal("in a plan", r.Expected("other").Text(), "proposed"))
}
