package bench

import (
	"flag"
	"io"
	"log"
	"os"
	"reflect"
	"testing"
	"time"

	"github.com/zclconf/go-cty/cty"
)

func TestMain(m *testing.M) {
	log.SetOutput(io.Discard) // the SDK's debug lines
	os.Exit(m.Run())
}

// ours names our side. A peer whose name begins with ~ does other work than the
// target is about, and is shown for scale only.
const ours = "tfvalue"

// noTarget marks an input that is timed only to be watched.
const noTarget = 0

type side struct {
	name   string
	answer func() any
	once   func()
	time   func(*testing.B)
}

// timed is a side whose result is its answer.
func timed[T any](name string, f func() T) side {
	return timedAs(name, f, func(v T) any { return v })
}

// timedAs is a side whose result must be translated before it can be compared.
func timedAs[T any](name string, f func() T, answer func(T) any) side {
	return side{name, func() any { return answer(f()) }, func() { f() }, func(b *testing.B) {
		for b.Loop() {
			f()
		}
	}}
}

// compare times our side, which is first, and its peers. target is the least ratio
// of the fastest peer's time to ours.
func compare(b *testing.B, input string, target float64, sides ...side) {
	b.Run(input, func(b *testing.B) {
		want := sides[0].answer()
		for _, s := range sides[1:] {
			if got := s.answer(); !sameAnswer(got, want) {
				b.Fatalf("%s answers %.500v, and %s %.500v", s.name, got, sides[0].name, want)
			}
		}
		inTurns(func() {
			for _, s := range sides {
				b.Run(s.name, func(b *testing.B) {
					b.ReportAllocs()
					s.time(b)
					if s.name == ours {
						b.ReportMetric(target, "target")
					}
				})
			}
		})
	})
}

var turns = flag.Int("turns", 1, "how often the sides of a row take turns, if they are quick")

// inTurns repeats the timing of all sides of a row. A shared machine changes its speed by a
// quarter within seconds, so only times that were taken close together can be compared.
func inTurns(timeEachSide func()) {
	const enough = 2 * time.Second
	start := time.Now()
	for range *turns {
		timeEachSide()
		if time.Since(start) > enough {
			return
		}
	}
}

func sameAnswer(a, b any) bool {
	if v, ok := a.(cty.Value); ok {
		return v.RawEquals(b.(cty.Value))
	}
	return reflect.DeepEqual(a, b)
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}
