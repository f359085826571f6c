package nullable_test

import (
	"cmp"
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/zclconf/go-cty/cty"
	ctyjson "github.com/zclconf/go-cty/cty/json"

	"github.com/tfvalue/tfvalue/internal/testing/fixture"
	. "github.com/tfvalue/tfvalue/internal/testing/subject"
	"github.com/tfvalue/tfvalue/internal/testing/tofutest"
	"github.com/tfvalue/tfvalue/sdkv2"
	"github.com/tfvalue/tfvalue/sdkv2/sdktest"
	"github.com/tfvalue/tfvalue/types"
	"github.com/tfvalue/tfvalue/value"
)

func storedIn(stateFile []byte) sdktest.Stored {
	var state struct {
		Resources []struct {
			Instances []struct {
				Attributes json.RawMessage
				Private    []byte
			}
		}
	}
	fixture.Must(0, json.Unmarshal(stateFile, &state))
	instance := state.Resources[0].Instances[0]
	return sdktest.Stored{Attributes: string(instance.Attributes), Private: instance.Private}
}

// A releasedResource has three state files in each folder of testdata, which a
// release wrote: after a create, after an update and after an import.
type releasedResource struct {
	name      string
	fields    func() Fields
	extension sdkv2.Extension
	created   string // the configuration of the create
	updated   string // that of the update and the import; if empty, created
	// replacing are edits of the configuration between unset and zero on a
	// ForceNew attribute. Each is an old and a new text.
	replacing [][2]string
}

func (c releasedResource) configAfter(command string) string {
	if command == "create" {
		return c.created
	}
	return cmp.Or(c.updated, c.created) + "\nother = \"x\""
}

// open returns the resource over an API that holds what the state file has, and
// that value.
func (c releasedResource) open(stateFile []byte) (*Thing, value.Value) {
	thing := NewThing(c.fields(), c.extension)
	state := value.FromCty(fixture.Must(ctyjson.Unmarshal([]byte(storedIn(stateFile).Attributes), ImpliedType(thing.Resource, c.extension))))
	for name, v := range fixture.Must(state.Entries()) {
		if name != "id" {
			thing.Store(name, v)
		}
	}
	return thing, state
}

func (c releasedResource) check(t *testing.T, r *sdktest.Resource, command string, state value.Value) {
	config := c.configAfter(command)
	step := r.Plan(config)
	Must(t, step.Check(sdktest.None, sdktest.Want{"": state}))
	if len(step.Diagnostics) > 0 {
		t.Errorf("the plan of an unchanged configuration warns: %s", step.Diagnostics[0].Summary)
	}
	for _, edit := range c.replacing {
		step := r.Plan(strings.Replace(config, edit[0], edit[1], 1))
		action := sdktest.Replace
		if command == "import" {
			// Nothing has been applied, so nothing says that the user made an edit.
			action = sdktest.None
		}
		if err := step.Check(action, nil); err != nil {
			t.Errorf("%q to %q: %v", edit[0], edit[1], err)
		}
	}
}

var releasedResources = []releasedResource{
	{
		name: "nullable", fields: func() Fields { return OneOfEachType() }, extension: Nullable("b", "i", "s", "l", "u", "m"),
		created: "b = false\ni = 9007199254740993\nl = []\nm = {k = \"v\"}", updated: "i = 0\ns = \"\"\nu = []\nm = {}",
	},
	{
		name: "force-new-unset", fields: func() Fields { return Fields{"flag": Optional(schema.TypeBool, ForceNew)} }, extension: Nullable("flag"),
		created: "flag = null", replacing: [][2]string{{"null", "false"}},
	},
	{
		name: "force-new-false", fields: func() Fields { return Fields{"flag": Optional(schema.TypeBool, ForceNew)} }, extension: Nullable("flag"),
		created: "flag = false", replacing: [][2]string{{"false", "null"}},
	},
	{
		name: "force-new-each-type", fields: func() Fields { return OneOfEachType(ForceNew) }, extension: Nullable("b", "i", "s", "l", "u", "m"),
		created:   "b = true\ni = 0\ns = null\nl = []\nu = null\nm = {}",
		replacing: [][2]string{{"i = 0", ""}, {"s = null", `s = ""`}, {"l = []", ""}, {"u = null", "u = []"}, {"m = {}", ""}},
	},
	{
		name: "force-new-in-list", fields: func() Fields { return Fields{"l": Optional(schema.TypeList, FlagAndNumber(ForceNew))} }, extension: Nullable("l.flag"),
		created:   "l { flag = false }\nl { flag = null }\nl { n = 1 }",
		updated:   "l { flag = false }\nl { flag = null }\nl { n = 2 }",
		replacing: [][2]string{{"false", "null"}, {"null", "false"}, {"false }\nl { flag = null", "null }\nl { flag = false"}},
	},
	{
		name: "force-new-in-set", fields: func() Fields { return Fields{"u": Optional(schema.TypeSet, FlagAndNumber(ForceNew))} }, extension: Nullable("u.flag"),
		created:   "u {\nn = 1\nflag = false\n}\nu {\nn = 2\nflag = null\n}",
		replacing: [][2]string{{"false", "null"}, {"null", "false"}},
	},
	{
		name: "set", fields: func() Fields { return Fields{"u": Optional(schema.TypeSet, FlagAndNumber())} }, extension: Nullable("u.flag"),
		created: "u {\nn = 1\nflag = false\n}\nu { n = 2 }", updated: "u { n = 1 }\nu {\nn = 2\nflag = false\n}",
	},
	{
		name: "native-dynamic", fields: func() Fields { return Fields{} }, extension: sdkv2.Extension{Native: Anything},
		created: `any = {a = [1, "x", null], b = tomap({k = "v"})}`, updated: `any = [9007199254740993, toset(["y"]), false]`,
	},
	{
		name: "native-force-new", fields: func() Fields { return Fields{} },
		extension: sdkv2.Extension{ForceNew: []string{"any", "flag", "n"}, Native: &types.Block{Attributes: Attributes{
			"any": Anything.Attributes["any"], "flag": {Type: cty.Bool, Optional: true}, "n": Numbered.Attributes["n"],
		}}},
		created: "any = tomap({k = \"v\"})\nflag = false\nn = null", replacing: [][2]string{{"false", "null"}, {"n = null", "n = 0"}},
	},
	{
		name: "native-labelled", fields: func() Fields { return Fields{} }, extension: sdkv2.Extension{Native: LabelledLinks},
		created: "link \"a.b\" {\nmbps = 1\nmetered = false\n}", updated: "link \"a.b\" { mbps = 1 }\nlink \"c\" {\nmbps = 0.5\nmetered = false\n}",
	},
	{
		name: "native-labelled-force-new", fields: func() Fields { return Fields{} }, extension: sdkv2.Extension{Native: LabelledLinks, ForceNew: []string{"link"}},
		created:   "link \"a\" {\nmbps = 1\nmetered = false\n}\nlink \"b\" {\nmbps = 2\nmetered = null\n}",
		replacing: [][2]string{{"false", "null"}, {"null", "false"}},
	},
}

// secondReleaseResources have state files in testdata/release2 only.
var secondReleaseResources = []releasedResource{
	{
		name: "native-set-force-new", fields: func() Fields { return Fields{} },
		extension: sdkv2.Extension{ForceNew: []string{"disk"}, Native: &types.Block{BlockTypes: BlockTypes{"disk": {Nesting: types.NestingSet, Block: types.Block{Attributes: Attributes{
			"name": {Type: cty.String, Required: true}, "boot": {Type: cty.Bool, Optional: true}, "kind": {Type: cty.String, Optional: true, Computed: true},
		}}}}}},
		created:   "disk {\nname = \"b\"\nboot = false\n}\ndisk {\nname = \"a\"\nboot = null\nkind = \"ssd\"\n}",
		replacing: [][2]string{{"false", "null"}, {"null", "false"}},
	},
	{
		name: "force-new-in-nested-set", extension: Nullable("l.u.flag", "l.tags"),
		fields: func() Fields {
			return Fields{"l": Optional(schema.TypeList, BlocksOf(Fields{"u": Optional(schema.TypeSet, FlagAndNumber(ForceNew)), "tags": StringMap(ForceNew)}))}
		},
		created:   "l {\ntags = { k = \"\" }\nu {\nn = 2\nflag = false\n}\nu {\nn = 1\nflag = null\n}\n}\nl {\ntags = {}\nu { n = 3 }\n}",
		replacing: [][2]string{{"false", "null"}, {"null", "false"}, {"tags = {}", ""}},
	},
}

func eachReleasedState(t *testing.T, test func(t *testing.T, c releasedResource, command string, stateFile []byte)) {
	for release, resources := range map[string][]releasedResource{"release1": releasedResources, "release2": slices.Concat(releasedResources, secondReleaseResources)} {
		for _, c := range resources {
			for _, command := range []string{"create", "update", "import"} {
				t.Run(release+"/"+c.name+"/"+command, func(t *testing.T) {
					t.Parallel()
					test(t, c, command, fixture.Must(os.ReadFile(filepath.Join("testdata", release, c.name+"."+command+".tfstate"))))
				})
			}
		}
	}
}

func TestReleasedStateOpensAndPlansAsItDid(t *testing.T) {
	eachReleasedState(t, func(t *testing.T, c releasedResource, command string, stateFile []byte) {
		for _, readsAPI := range []bool{true, false} {
			thing, state := c.open(stateFile)
			if !readsAPI {
				thing.ReadContext = schema.NoopContext
			}
			r := thing.Instance()
			r.Stored = storedIn(stateFile)
			c.check(t, r, command, state)

			// A refresh stores the private data again, perhaps in a newer format.
			Must(t, r.Refresh().Check(sdktest.None, sdktest.Want{"": state}))
			c.check(t, r, command, state)

			Must(t, r.Apply(strings.TrimSuffix(c.configAfter(command), `other = "x"`)+"\nother = \"y\"").Check(sdktest.Update, nil))
			if command != "import" {
				for _, edit := range c.replacing {
					Must(t, r.Plan(strings.Replace(c.configAfter(command), edit[0], edit[1], 1)).Check(sdktest.Replace, nil))
				}
			}
		}
	})
}

func TestReleasedStateOpensInTheCLI(t *testing.T) {
	eachReleasedState(t, func(t *testing.T, c releasedResource, command string, stateFile []byte) {
		thing, _ := c.open(stateFile)
		r := tofutest.NewResource(t, thing.Server(), "", "test_thing")
		r.Write("terraform.tfstate", string(stateFile))
		r.Configure(c.configAfter(command), "")
		r.Must("plan", "-detailed-exitcode")
		if len(c.replacing) > 0 && command != "import" {
			Must(t, r.Plan(strings.Replace(c.configAfter(command), c.replacing[0][0], c.replacing[0][1], 1)).Check(sdktest.Replace, nil))
		}
	})
}

// What a release wrote must stay readable: do not change this state.
func TestARecordOfTheFirstReleaseStillTellsAnEdit(t *testing.T) {
	const private = `{"tfvalue.v1":{"exact":["flag"],"zeros":{"flag":1}}}`
	r := FlagThing(ForceNew).Instance()
	Must(t, r.Apply(`flag = false`).Err())
	r.Stored = sdktest.Stored{Attributes: `{"id":"id","flag":false,"other":null}`, Private: []byte(private)}
	Must(t, r.Plan(``).Check(sdktest.Replace, nil))
}

func TestTheFirstReleasesRecordStillSaysThatANativeZeroIsNotTheSDKs(t *testing.T) {
	r := NewThing(Fields{}, sdkv2.Extension{Native: NativeAttribute("it", cty.Bool)}).StoredAs(`{"id": "id", "it": false}`)
	r.Stored.Private = []byte(`{"tfvalue.v1":{"exact":["it"]}}`)
	Must(t, r.Plan(``).CheckPlan(sdktest.Update, sdktest.Want{"it": nil}))
}

func TestTheFirstReleaseRecordedOnlyWhatCannotBeChangedInPlace(t *testing.T) {
	body := Fields{"fixed": Optional(schema.TypeBool, ForceNew), "flag": Optional(schema.TypeBool)}
	r := NewThing(Fields{"b": Optional(schema.TypeList, BlocksOf(body))}, Nullable("b.fixed", "b.flag")).StoredAs(`{"id": "id", "b": [{"fixed": false, "flag": true}]}`)
	r.Stored.Private = []byte(`{"tfvalue.v1":{"exact":["b.fixed"],"zeros":{"b.fixed":1}}}`)
	Must(t, r.Plan(`b { flag = true }`).CheckPlan(sdktest.Replace, nil))
}

func TestTheSecondReleaseRecordedWhatIsComputedAsLeftOut(t *testing.T) {
	r := FlagThing(Computed, ForceNew).StoredAs(`{"id": "id", "flag": null}`)
	r.Stored.Private = []byte(`{"tfvalue.v2":{"configured":{"flag":"n"}}}`)
	Must(t, r.Plan(`flag = false`).CheckPlan(sdktest.Replace, nil))

	r = NewThing(Fields{"zone": Optional(schema.TypeString, Computed, ForceNew)}, Nullable("zone")).StoredAs(`{"id": "id", "zone": "computed"}`)
	r.Stored.Private = []byte(`{"tfvalue.v2":{"configured":{"zone":"n"}}}`)
	Must(t, r.Plan(`zone = ""`).CheckPlan(sdktest.Replace, nil))
}
