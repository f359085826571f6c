package rewritten

import "github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

func nameTaken(d *schema.ResourceData) {
	tfvalue := 1
	use(tfvalue, d.Get("name").(string))
}
