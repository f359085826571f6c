// Package web is in the style of the azurerm provider.
package web

import (
	"context"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"example.com/provider/azurerm/pluginsdk"
	"example.com/provider/azurerm/typed"
)

type Registration struct{}

func (Registration) Untyped() map[string]*pluginsdk.Resource {
	return map[string]*pluginsdk.Resource{"azurerm_site": resourceSite()}
}

func (Registration) Typed() []typed.Resource { return []typed.Resource{App{}, Slot{}} }

func resourceSite() *pluginsdk.Resource {
	r := &pluginsdk.Resource{
		Schema: map[string]*pluginsdk.Schema{
			"zones": {Type: pluginsdk.TypeSet},
			"https": {Type: pluginsdk.TypeBool},
		},
		Read: func(d *pluginsdk.ResourceData, _ any) error {
			_ = d.Get("zones").(*pluginsdk.Set)
			if !pluginsdk.NextMajor() {
				_, _ = d.Get("legacy").(string), d.Get("https").(string)
			}
			_ = d.Get("legacy").(bool) // want `"legacy" is a TypeString`
			return d.Set("zone", nil)  // want `did you mean "zones"`
		},
		CustomizeDiff: pluginsdk.CustomizeDiffShim(func(_ context.Context, d *schema.ResourceDiff, _ any) error {
			return d.ForceNew("http") // want `did you mean "https"`
		}),
	}
	if !pluginsdk.NextMajor() {
		r.Schema["legacy"] = &pluginsdk.Schema{Type: pluginsdk.TypeString}
		r.Schema["https"] = &pluginsdk.Schema{Type: pluginsdk.TypeString}
	}
	return r
}

type base struct{}

func (base) Attributes() map[string]*pluginsdk.Schema {
	return map[string]*pluginsdk.Schema{"host": {Type: pluginsdk.TypeString}}
}

func (base) Read() typed.Func {
	return typed.Func{Func: func(_ context.Context, m typed.Metadata) error {
		m.ResourceData.Set("host", "")
		return m.ResourceData.Set("hots", "") // whole `did you mean "host"`
	}}
}

type Slot struct{ base }

func (Slot) Name() string                            { return "azurerm_slot" }
func (Slot) Arguments() map[string]*pluginsdk.Schema { return nil }

type App struct{ base }

func (App) Name() string { return "azurerm_app" }

func (App) Arguments() map[string]*pluginsdk.Schema {
	return map[string]*pluginsdk.Schema{"plan": {Type: pluginsdk.TypeString}}
}

func (App) Update() typed.Func {
	return typed.Func{Func: func(_ context.Context, m typed.Metadata) error {
		m.ResourceData.HasChanges("plan", "plans") // whole `"plans" is not`
		return nil
	}}
}
