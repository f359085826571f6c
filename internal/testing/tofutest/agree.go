package tofutest

import (
	"testing"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"

	"github.com/tfvalue/tfvalue/sdkv2/sdktest"
)

// Agree runs a scenario with the CLI and then with sdktest. It returns an error
// unless sdktest sends the same requests, and comes to the same errors, actions,
// plans and states.
//
// sdktest gets the answers that the CLI got, and callbacks do not run again. So an
// SDK whose answers depend on the order of a Go map cannot make the two differ.
func Agree(t testing.TB, server tfprotov5.ProviderServer, typeName string, scenario func(Driver) []sdktest.Step) error {
	t.Helper()
	tape := &tape{typeName: typeName}
	cli := NewResource(t, tape.wrap(server), "", typeName)
	defer cli.Close()
	real := scenario(taped{cli, tape})
	tape.rewind()
	simulated := scenario(taped{InProcess(t, tape.wrap(server), "", typeName), tape})
	if err := tape.mismatch; err != nil {
		return err
	}
	if err := disagreement(simulated, real); err != nil {
		return err
	}
	return tape.unplayed()
}

// A taped Driver puts each new server on the tape too.
type taped struct {
	Driver
	tape *tape
}

func (d taped) Use(server tfprotov5.ProviderServer) { d.Driver.Use(d.tape.wrap(server)) }
