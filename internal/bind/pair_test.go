package bind_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/zclconf/go-cty/cty"

	"github.com/tfvalue/tfvalue/internal/bind"
	"github.com/tfvalue/tfvalue/internal/shape"
	"github.com/tfvalue/tfvalue/internal/testing/fixture"
	"github.com/tfvalue/tfvalue/internal/tree"
)

// optionals is a Schema in which everything is Optional.
type optionals struct{}

func (optionals) Traits() bind.Traits      { return bind.Traits{Optional: true} }
func (optionals) Child(string) bind.Schema { return optionals{} }

func TestKeepingWhatIsLeftOutIsLinearInTheBlocks(t *testing.T) {
	fixture.SkipAllocs(t)
	type peer struct {
		Host string
		Port int
	}
	type storedPeer struct {
		peer
		Secret string
	}
	s := shape.Of(cty.Set(cty.Object(map[string]cty.Type{"host": cty.String, "port": cty.Number, "secret": cty.String})))
	allocations := func(n int) float64 {
		var stored []storedPeer
		var written []peer
		for i := range n {
			host := fmt.Sprint("host-", i)
			stored, written = append(stored, storedPeer{peer{host, 1}, host}), append(written, peer{host, 2}) // so that most passes are needed
		}
		slices.Reverse(written)
		there, _ := from(stored, s)
		return testing.AllocsPerRun(2, func() {
			v, _ := bind.SourceOf("peer", written, s, bind.Options{}).Write(optionals{}, func(bool) (tree.Value, bind.Zeros) { return there, bind.KeepBlanks })
			if last := v.Child(n - 1); last.Attr("secret").Text() != last.Attr("host").Text() {
				t.Fatal("the secret is not kept")
			}
		})
	}
	if small, large := allocations(100), allocations(1000); large > 11*small {
		t.Errorf("%v allocations for 100 blocks, and %v for 1,000", small, large)
	}
}
