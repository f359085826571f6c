package ours

import (
	"testing"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/resource"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
)

var (
	_ = resource.TestCase{ProviderFactories: nil} // want `ProviderFactories serves the provider without its Extensions`
	_ = resource.TestCase{ProtoV5ProviderFactories: nil}
)

// A test's partial schema is no fault of the provider's.
func TestReads(t *testing.T) {
	reads(schema.TestResourceDataRaw(t, map[string]*schema.Schema{}, nil), nil)
}
