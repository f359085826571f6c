package main

import (
	"github.com/tfvalue/tfvalue/sdkv2"
	"github.com/tfvalue/tfvalue/types"

	"example.com/provider/split/provider"
)

func main() {
	sdkv2.NewServer(provider.New(), sdkv2.Options{Resources: map[string]sdkv2.Extension{ // alone `provider.go:\d+:\d+: HasChange: "advertise" is Nullable` `"absent" is not`
		"split_edge": {
			Nullable: []string{"advertise"},
			Native:   &types.Block{Attributes: map[string]*types.Attribute{"metadata": {}}},
		},
	}})
}
