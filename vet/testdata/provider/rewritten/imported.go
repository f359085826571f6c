package rewritten

import tv "github.com/tfvalue/tfvalue"

func imported(d data) {
	use(tv.Get[int](d, "port"), d.Get("name").(string))
	tv := 1
	use(tv, d.Get("name").(string))
}
