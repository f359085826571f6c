package tofutest

import (
	"context"
	"encoding/json"
	"fmt"
	"testing"

	"github.com/hashicorp/go-hclog"
	"github.com/hashicorp/go-plugin"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5/tf5server"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6/tf6server"

	"github.com/tfvalue/tfvalue/internal/testing/fixture"
)

// Address is the source address of the provider under test.
const Address = "example.com/tfvalue/test"

// Serve has the CLI use a server in this process, where a test can watch it.
func (c *CLI) Serve(server tfprotov5.ProviderServer) {
	c.attach(func(ctx context.Context, ready chan *plugin.ReattachConfig, closed chan struct{}) error {
		return tf5server.Serve(Address, func() tfprotov5.ProviderServer { return server },
			tf5server.WithDebug(ctx, ready, closed), tf5server.WithGoPluginLogger(hclog.NewNullLogger()),
			tf5server.WithLoggingSink(sink{c.t}), tf5server.WithoutLogStderrOverride())
	})
}

// Serve6 is Serve for protocol 6.
func (c *CLI) Serve6(server tfprotov6.ProviderServer) {
	c.attach(func(ctx context.Context, ready chan *plugin.ReattachConfig, closed chan struct{}) error {
		return tf6server.Serve(Address, func() tfprotov6.ProviderServer { return server },
			tf6server.WithDebug(ctx, ready, closed), tf6server.WithGoPluginLogger(hclog.NewNullLogger()),
			tf6server.WithLoggingSink(sink{c.t}), tf6server.WithoutLogStderrOverride())
	})
}

// A sink is a test in the form that the protocol's logging wants.
type sink struct{ testing.TB }

func (sink) Parallel() {}

// Close stops the server, for a test that makes too many to wait for its end.
func (c *CLI) Close() {
	if c.stopServer != nil {
		c.stopServer()
		c.stopServer = nil
	}
}

func (c *CLI) attach(serve func(context.Context, chan *plugin.ReattachConfig, chan struct{}) error) {
	c.Close()
	ctx, cancel := context.WithCancel(c.t.Context())
	ready, done := make(chan *plugin.ReattachConfig), make(chan error, 1)
	go func() { done <- serve(ctx, ready, make(chan struct{})) }()
	select {
	case err := <-done:
		cancel()
		c.t.Fatalf("serving the provider: %v", err)
	case config := <-ready:
		c.stopServer = func() {
			cancel()
			<-done
		}
		c.t.Cleanup(c.Close)
		c.Env = append(c.Env, fmt.Sprintf("TF_REATTACH_PROVIDERS=%s", fixture.Must(json.Marshal(map[string]any{Address: map[string]any{
			"Protocol": config.Protocol, "ProtocolVersion": config.ProtocolVersion, "Pid": config.Pid, "Test": true,
			"Addr": map[string]string{"Network": config.Addr.Network(), "String": config.Addr.String()},
		}}))))
	}
}
