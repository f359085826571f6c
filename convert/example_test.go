package convert_test

import (
	"fmt"
	"net/netip"

	"github.com/zclconf/go-cty/cty"

	"github.com/tfvalue/tfvalue/convert"
	"github.com/tfvalue/tfvalue/value"
)

func ExampleTo() {
	type edge struct {
		Advertise value.Optional[bool] `cty:"advertise"`
		Address   netip.Addr           `cty:"address"`
	}
	fmt.Println(convert.To[edge](value.FromCty(cty.ObjectVal(map[string]cty.Value{
		"advertise": cty.NullVal(cty.Bool),
		"address":   cty.StringVal("192.0.2.1"),
		"name":      cty.StringVal("paris"),
	}))))
	// Output: {null 192.0.2.1} <nil>
}

func ExampleFrom() {
	v, _ := convert.From([]int{443, 80, 443}, cty.Set(cty.Number))
	fmt.Println(v.Len())
	// Output: 2 <nil>
}

// An API client's own struct is read by its json tags. ProjectID has no attribute, and that is no
// error, since no attribute is left that it could be meant for.
func ExampleNames() {
	type createOpts struct {
		Name      string `json:"name,omitempty"`
		ProjectID string `json:"project_id,omitempty"`
		Prefixlen int    `json:"prefixlen,omitempty"`
	}
	subnet := value.FromCty(cty.ObjectVal(map[string]cty.Value{
		"name":          cty.StringVal("paris"),
		"prefix_length": cty.NumberIntVal(24),
	}))

	opts, err := convert.To[createOpts](subnet, convert.Names{"prefixlen": "prefix_length"})
	fmt.Printf("%+v %v\n", opts, err)

	// Output:
	// {Name:paris ProjectID: Prefixlen:24} <nil>
}
