package sdkdata

import (
	"encoding/json"
	"testing"
)

func TestPrivateDataThatIsNoObjectIsLeftForTheSDKToReport(t *testing.T) {
	add := func(entries map[string]json.RawMessage) { entries["k"] = json.RawMessage("1") }
	for private, want := range map[string]string{``: `{"k":1}`, `null`: `{"k":1}`, `{"a":2}`: `{"a":2,"k":1}`, `[1]`: `[1]`, `{"a":`: `{"a":`} {
		if got := EditPrivate([]byte(private), add); string(got) != want {
			t.Errorf("%s: got %s, want %s", private, got, want)
		}
	}
}
