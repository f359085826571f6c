package input_test

import (
	"testing"

	"github.com/tfvalue/tfvalue"
	"github.com/tfvalue/tfvalue/internal/sdk/input"
	. "github.com/tfvalue/tfvalue/internal/testing/subject"
	"github.com/tfvalue/tfvalue/sdkv2"
	"github.com/tfvalue/tfvalue/value"
)

func TestOnlyAMistakeIsTakenForOne(t *testing.T) {
	d := EmptyData(t)
	stoppedBy := func(f func()) (err error) {
		defer func() { err = input.Stopped(recover()) }()
		f()
		return nil
	}
	Must(t, stoppedBy(func() {}))
	Must(t, IsError(stoppedBy(func() { tfvalue.Get[string](d, "absent") }), value.ErrNoAttribute))

	// A provider may itself panic with an error of ours.
	_, ours := sdkv2.Input(d).At("absent")
	if p := PanicOf(func() { _ = stoppedBy(func() { panic(ours) }) }); p != any(ours) {
		t.Errorf("the panic is %v", p)
	}
}

func TestOnePanicHasAllTheMistakesOfADecode(t *testing.T) {
	err := MistakeOf(func() { _, _ = tfvalue.Decode[struct{ N, F []bool }](EmptyData(t), "") })
	Fails(t, err, "n: wrong type")
	Fails(t, err, "f: wrong type")
}
