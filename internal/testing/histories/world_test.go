package histories_test

import (
	"io"
	"log"
	"os"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"

	"github.com/tfvalue/tfvalue/internal/testing/draw"
	"github.com/tfvalue/tfvalue/internal/testing/tofutest"
	"github.com/tfvalue/tfvalue/sdkv2/sdktest"
)

func TestMain(m *testing.M) {
	log.SetOutput(io.Discard) // the SDK's debug lines
	os.Exit(m.Run())
}

// A world is an API, a state and a release of the provider, in which a history
// takes place.
type world struct {
	backend
	driver    tofutest.Driver
	plain     bool      // whether the release in use has no Extension
	lastApply draw.Step // its configuration is the one on disk
}

func newWorld(s draw.Schema, a api, plain bool) *world {
	return &world{schema: s, api: a, plain: plain}
}

func (w *world) fields() draw.Schema {
	if w.plain {
		return w.schema.Plain()
	}
	return w.schema
}

func (w *world) server() tfprotov5.ProviderServer { return release{&w.backend, w.fields()}.server() }

func (w *world) snapshot() api {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.api.clone()
}

func (w *world) hasSent() bool {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.sent
}

// prepare does the part of a step that happens at the API.
func (w *world) prepare(step draw.Step) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.step, w.sent = step, false
	if step.Op != draw.Drift || w.api.object == nil {
		return
	}
	for _, item := range step.Config.Items {
		if f, ok := w.schema.Field(item.Key); ok {
			w.api.put(f, withPresets(f, w.schema.Value(step.Config).GetAttr(f.Name)))
		}
	}
}

func (w *world) take(step draw.Step) sdktest.Step {
	w.prepare(step)
	if step.Op == draw.Drift {
		return sdktest.Step{}
	}
	if step.Plain != w.plain {
		w.plain = step.Plain
		w.driver.Use(w.server())
	}
	if step.Op == draw.Apply {
		w.lastApply = step
		w.driver.SkipRefresh(step.NoRefresh)
		return w.driver.Apply(w.fields().Source(step))
	}
	w.driver.Edit(w.knownSource())
	if step.Op == draw.Import {
		return w.driver.Import("id")
	}
	return w.driver.Refresh()
}

func (w *world) knownSource() string { return draw.Known(w.fields().Source(w.lastApply)) }

func failsWith(step sdktest.Step, cause error) bool {
	return step.Err() != nil && strings.Contains(step.Err().Error(), cause.Error())
}
