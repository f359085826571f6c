package value_test

import (
	"encoding/json"
	"fmt"

	"github.com/zclconf/go-cty/cty"

	"github.com/tfvalue/tfvalue/value"
)

func ExampleGet() {
	v := value.FromCty(cty.ObjectVal(map[string]cty.Value{"advertise": cty.NullVal(cty.Bool)}))

	fmt.Println(value.Get[bool](v, "advertise"))
	_, err := value.Get[bool](v, "advertize")
	fmt.Println(err)
	// Output:
	// null <nil>
	// advertize: no such attribute "advertize"; did you mean "advertise"?
}

func ExampleChange() {
	patch, _ := json.Marshal(struct {
		Advertise value.Change[bool]   `json:"advertise,omitzero"`
		MTU       value.Change[int]    `json:"mtu,omitzero"`
		Banner    value.Change[string] `json:"banner,omitzero"`
	}{
		Advertise: value.Change[bool]{Old: value.Of(false), New: value.Null[bool]()},
		MTU:       value.Change[int]{Old: value.Null[int](), New: value.Of(0)},
		Banner:    value.Change[string]{Old: value.Of("hello"), New: value.Of("hello")},
	})
	fmt.Println(string(patch))
	// Output: {"advertise":null,"mtu":0}
}

func ExampleOptional() {
	for _, advertise := range []value.Optional[bool]{value.Of(false), value.Null[bool]()} {
		_, isSet := advertise.Get()
		request, _ := json.Marshal(struct {
			Advertise value.Optional[bool] `json:"advertise,omitzero"`
		}{advertise})
		fmt.Printf("%v: set %t, or the default %t, sent as %s\n", advertise, isSet, advertise.Or(true), request)
	}
	// Output:
	// false: set true, or the default false, sent as {"advertise":false}
	// null: set false, or the default true, sent as {}
}
