module example.com/provider

go 1.27

require (
	github.com/hashicorp/go-cty v1.0.0
	github.com/hashicorp/terraform-plugin-sdk/v2 v2.0.0
	github.com/tfvalue/tfvalue v0.0.0
)

replace (
	github.com/hashicorp/go-cty => ../cty
	github.com/hashicorp/terraform-plugin-sdk/v2 => ../sdk
	github.com/tfvalue/tfvalue => ../tfvalue
)
