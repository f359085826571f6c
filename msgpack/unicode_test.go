package msgpack_test

import (
	"testing"

	"github.com/zclconf/go-cty/cty"

	"github.com/tfvalue/tfvalue/internal/testing/fixture"
	"github.com/tfvalue/tfvalue/msgpack"
	"github.com/tfvalue/tfvalue/value"
)

func TestAKeyThatOnlyANewerUnicodeComposesIsRead(t *testing.T) {
	const key = "\U000105D2\u0307" // in normal form by Unicode 15
	const ty = `["object",{"` + key + `":"bool"}]`
	wire := append([]byte{0x92, 0xc4, byte(len(ty))}, ty+"\x81\xa6"+key+"\xc3"...)
	v, err := fixture.Must(msgpack.NewCodec(cty.DynamicPseudoType)).Decode(wire)
	if err != nil {
		t.Fatal(err)
	}
	if got, err := value.Get[bool](v, key); got != value.Of(true) {
		t.Errorf("got %v, %v", got, err)
	}
}
