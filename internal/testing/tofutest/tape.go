package tofutest

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"

	"github.com/tfvalue/tfvalue/internal/testing/fixture"
	"github.com/tfvalue/tfvalue/msgpack"
	"github.com/tfvalue/tfvalue/value"
)

// A tape records the calls about one resource, and once rewound plays them back.
type tape struct {
	typeName string

	mu       sync.Mutex
	calls    []call
	playing  bool
	played   int
	mismatch error // the first
}

// A call is a request and its response.
type call struct {
	rpc      string
	values   []value.Value
	private  string
	response any
}

func (c call) String() string {
	shown := make([]string, len(c.values))
	for i, v := range c.values {
		shown[i] = Show(v)
	}
	return fmt.Sprintf("%s = %s; private %s", c.rpc, strings.Join(shown, ", "), c.private)
}

func (c call) asksTheSame(other call) bool {
	return c.rpc == other.rpc && c.private == other.private && slices.EqualFunc(c.values, other.values, value.Value.Equal)
}

func (t *tape) rewind() {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.playing = true
}

func (t *tape) unplayed() error {
	if t.played < len(t.calls) {
		return fmt.Errorf("only the CLI made call %d: %s", t.played+1, t.calls[t.played])
	}
	return nil
}

func (t *tape) play(c call) (response any, ok bool) {
	switch {
	case t.mismatch != nil:
	case t.played == len(t.calls):
		t.mismatch = fmt.Errorf("only sdktest made call %d: %s", t.played+1, c)
	case !c.asksTheSame(t.calls[t.played]):
		t.mismatch = fmt.Errorf("call %d differs\nsdktest: %s\nCLI:     %s", t.played+1, c, t.calls[t.played])
	default:
		t.played++
		return t.calls[t.played-1].response, true
	}
	return nil, false
}

func pass[Request, Response any](ctx context.Context, t *tape, c call, req *Request, rpc func(context.Context, *Request) (*Response, error)) (*Response, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.playing {
		if response, ok := t.play(c); ok {
			return response.(*Response), nil
		}
		return nil, errors.New("the CLI did not make this call")
	}
	resp, err := rpc(ctx, req)
	c.response = resp
	t.calls = append(t.calls, c)
	return resp, err
}

func (t *tape) wrap(server tfprotov5.ProviderServer) tfprotov5.ProviderServer {
	return tapedServer{server, t, fixture.Must(msgpack.NewCodec(resourceType(server, t.typeName)))}
}

// A tapedServer leaves validations and state upgrades off the tape, since the CLI
// repeats them.
type tapedServer struct {
	tfprotov5.ProviderServer
	tape  *tape
	codec *msgpack.Codec
}

func (s tapedServer) call(rpc string, private []byte, values ...*tfprotov5.DynamicValue) call {
	c := call{rpc: rpc, private: string(private)}
	for _, wire := range values {
		c.values = append(c.values, fixture.Must(s.codec.Decode(wire.MsgPack)))
	}
	return c
}

func (s tapedServer) ReadResource(ctx context.Context, req *tfprotov5.ReadResourceRequest) (*tfprotov5.ReadResourceResponse, error) {
	return pass(ctx, s.tape, s.call("read: state", req.Private, req.CurrentState), req, s.ProviderServer.ReadResource)
}

func (s tapedServer) PlanResourceChange(ctx context.Context, req *tfprotov5.PlanResourceChangeRequest) (*tfprotov5.PlanResourceChangeResponse, error) {
	c := s.call("plan: config, prior, proposed", req.PriorPrivate, req.Config, req.PriorState, req.ProposedNewState)
	return pass(ctx, s.tape, c, req, s.ProviderServer.PlanResourceChange)
}

func (s tapedServer) ApplyResourceChange(ctx context.Context, req *tfprotov5.ApplyResourceChangeRequest) (*tfprotov5.ApplyResourceChangeResponse, error) {
	c := s.call("apply: config, prior, planned", req.PlannedPrivate, req.Config, req.PriorState, req.PlannedState)
	return pass(ctx, s.tape, c, req, s.ProviderServer.ApplyResourceChange)
}

func (s tapedServer) ImportResourceState(ctx context.Context, req *tfprotov5.ImportResourceStateRequest) (*tfprotov5.ImportResourceStateResponse, error) {
	return pass(ctx, s.tape, s.call("import "+req.ID, nil), req, s.ProviderServer.ImportResourceState)
}
