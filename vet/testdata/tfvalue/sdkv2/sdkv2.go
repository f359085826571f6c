// Package sdkv2 stands in for the library's, with declarations only.
package sdkv2

import (
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfvalue/tfvalue/convert"
	"github.com/tfvalue/tfvalue/types"
	"github.com/tfvalue/tfvalue/value"
)

type Data interface {
	Id() string
	Get(string) any
}

type Extension struct {
	Nullable, ForceNew []string
	Native             *types.Block
}

type Options struct{ Resources, DataSources map[string]Extension }

func NewServer(*schema.Provider, Options) (any, error)               { return nil, nil }
func Input(Data) (_ value.Value)                                     { return }
func ForceNew(*schema.ResourceDiff, string) error                    { return nil }
func Set(*schema.ResourceData, string, any, ...convert.Option) error { return nil }
func SetAll(*schema.ResourceData, any, ...convert.Option) error      { return nil }
func SetNew(*schema.ResourceDiff, string, any) error                 { return nil }
