package rewritten

import (
	"testing"
)

func TestTested(t *testing.T) {
	d := other().TestResourceData()
	tested(d)
	use(d.Get("name").(string))
}

func useHelper() { testedHelper([]any{map[string]any{"host": ""}}) }
