package check

import (
	"strings"

	"github.com/tfvalue/tfvalue/vet/internal/ir"
	"github.com/tfvalue/tfvalue/vet/internal/model"
	"github.com/tfvalue/tfvalue/vet/internal/survey"
)

// badPath reports a path that could be followed only as far as reached.
func (c *checker) badPath(path string, reached model.Place, fault *model.Fault) {
	remedy := fault.Reason
	isTopLevel := fault.Missing != "" && reached.Names == ""
	if inView := c.Resource.View.Attrs[fault.Missing]; isTopLevel && inView != nil {
		switch {
		case strings.HasSuffix(c.Use.Call, "Except") && !c.Use.Ours:
			return // these compare names with the diff's, and need no schema
		case inView.Native:
			remedy = "it is Native, so only tfvalue's functions know it"
		case fault.Missing == "id":
			remedy = "use d.Id and d.SetId"
		default:
			remedy = "use d.Timeout"
		}
	}

	p := c.report(survey.Key, "%q is not in the schema of %s; %s", path, c.Resource.Name, remedy)
	if !c.Use.InBlock {
		p.Path = path
	}
	p.Alone = (c.panics() || c.Use.Panics || c.Use.Call == "GetAttr") && !c.Doubtful
	if isTopLevel {
		// It may be a Native attribute, unless it looks like a slip.
		p.Missing, p.Awaits = fault.Missing, c.Use.Ours && fault.Nearest == ""
	}
}

// refusedPath reports the paths that exist, but that the call does not take.
func (c *checker) refusedPath() {
	if c.Use.Verb == ir.Write && !c.Use.InBlock && strings.Contains(c.Key, ".") && !c.place.Unproven {
		top, _, _ := strings.Cut(c.Key, ".")
		c.report(survey.Key, "%q cannot be written by itself; write all of %q", c.Key, top)
	}
	if c.readsChange() && c.place.Attr.IsWriteOnly {
		p := c.report(survey.Key, "%q is write-only in %s, so it has no change to test; test its version attribute", c.Key, c.Resource.Name)
		p.Alone = c.panics() && !c.Doubtful
	}
}

func (c *checker) readsChange() bool {
	return strings.HasPrefix(c.Use.Call, "tfvalue.") && strings.Contains(c.Use.Call, "Change") && c.Use.Verb != ir.Mention
}
