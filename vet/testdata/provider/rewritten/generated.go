// Code generated for this test. DO NOT EDIT.

package rewritten

func generated(d data) { use(d.Get("name").(string)) }
