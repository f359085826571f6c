package azurerm

import (
	"maps"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"example.com/provider/azurerm/typed"
	"example.com/provider/azurerm/web"
)

type service interface {
	Untyped() map[string]*schema.Resource
	Typed() []typed.Resource
}

func Provider() *schema.Provider {
	resources := make(map[string]*schema.Resource)
	for _, s := range []service{web.Registration{}} {
		for _, r := range s.Typed() {
			key := r.Name()
			if existing := resources[key]; existing != nil {
				panic("registered twice")
			}
			wrapper := typed.NewWrapper(r)
			built, err := wrapper.Resource()
			if err != nil {
				panic(err)
			}
			resources[key] = built
		}
		maps.Copy(resources, s.Untyped())
	}
	return &schema.Provider{ResourcesMap: resources}
}
