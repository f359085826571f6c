// Package fields is a table of cases for the rules by which Go types fit attributes.
package fields

import (
	"encoding/json"
	"encoding/json/jsontext"
	"fmt"
	"math/big"
	"net/netip"
	"time"
	"uuid"
)

// Cases is the table.
var Cases = []Case{
	// A field stands for the attribute that is spelt like it.
	{Name: "no tags", Go: new(struct{ ProjectID string }), Type: "['object',{'project_id':'string'}]", Fields: "project_id=ProjectID"},
	{Name: "camel case and dashes", Go: new(struct {
		A string `json:"displayName"`
		B string `json:"ack-mode,omitempty"`
	}), Type: "['object',{'ack_mode':'string','display_name':'string'}]", Fields: "ack_mode=B display_name=A"},
	{Name: "the Go name, if the tag is like no attribute", Go: new(struct {
		DestinationURI string `json:"dest-uri"`
	}), Type: "['object',{'destination_uri':'string'}]", Fields: "destination_uri=DestinationURI"},
	{Name: "a tag before its own Go name", Go: new(struct {
		Name string `json:"title"`
	}), Type: "['object',{'name':'string','title':'string'}]", Fields: "title=Name"},
	{Name: "a tag before the Go name of another tagged field", Go: new(struct {
		Name  string `json:"label"`
		Title string `json:"name"`
	}), Type: "['object',{'name':'string'}]", Fields: "name=Title"},
	{Name: "a tag with only options", Go: new(struct {
		Name string `json:",omitempty"`
	}), Type: "['object',{'name':'string'}]", Fields: "name=Name"},
	{Name: "a hidden field", Go: new(struct {
		Name int `json:"-"`
	}), Type: "['object',{'name':'string'}]"},
	{Name: "a field hidden with options", Go: new(struct {
		Name int `json:"-,omitempty"`
	}), Type: "['object',{'name':'string'}]"},
	{Name: "a field hidden by a cty tag", Go: new(struct {
		Name int `json:"name" cty:"-"`
	}), Type: "['object',{'name':'string'}]"},
	{Name: "unexported fields", Go: new(struct {
		Name  string
		other int
		noSerde
	}), Type: "['object',{'name':'string','other':'string'}]", Fields: "name=Name"},
	{Name: "only unexported fields", Go: new(struct{ name string }), Type: "['object',{'name':'string'}]", Error: "type"},
	{Name: "ForceSendFields needs no attribute", Go: new(struct {
		Name            string
		ForceSendFields []string
	}), Type: "['object',{'name':'string','other':'string'}]", Fields: "name=Name"},
	{Name: "two fields like one attribute", Go: new(struct {
		UserID string
		Login  string `json:"user-id"`
	}), Type: "['object',{'user_id':'string'}]", Error: "ambiguous", Mentions: "UserID Login"},
	{Name: "one field like two attributes", Go: new(struct{ UserName string }), Type: "['object',{'user_name':'string','username':'string'}]", Error: "ambiguous", Mentions: "UserName user_name username"},
	{Name: "the very name settles it", Go: new(struct {
		A string `json:"user_name"`
		B string `json:"username"`
	}), Type: "['object',{'user_name':'string','username':'string'}]", Fields: "user_name=A username=B"},
	{Name: "Names settles it", Go: new(struct{ UserName string }), Type: "['object',{'user_name':'string','username':'string'}]", Names: map[string]string{"UserName": "username"}, Fields: "username=UserName"},
	{Name: "leaving out one of the attributes settles it", Go: new(struct{ UserName string }), Type: "['object',{'user_name':'string','username':'string'}]", Names: map[string]string{"username": ""}, Fields: "user_name=UserName"},

	// A field with no attribute is an error only while an attribute has no field.
	{Name: "fields too many", Go: new(struct{ Name, Links, Etag string }), Type: "['object',{'name':'string'}]", Fields: "name=Name"},
	{Name: "attributes too many", Go: new(struct{ Name string }), Type: "['object',{'name':'string','password':'string'}]", Fields: "name=Name"},
	{Name: "both", Go: new(struct{ Name, Links, Etag string }), Type: "['object',{'name':'string','password':'string','zone':'string'}]", Error: "unmatched", Mentions: "Links Etag password zone"},
	{Name: "the id and timeouts do not count", Go: new(struct{ Name, Links string }), Type: "['object',{'id':'string','name':'string','timeouts':['object',{'create':'string'}]}]", Fields: "name=Name"},
	{Name: "Names settles the field", Go: new(struct{ Name, Links string }), Type: "['object',{'name':'string','password':'string'}]", Names: map[string]string{"Links": ""}, Fields: "name=Name"},
	{Name: "Names settles the attribute", Go: new(struct{ Name, Links string }), Type: "['object',{'name':'string','password':'string'}]", Names: map[string]string{"password": ""}, Fields: "name=Name"},
	{Name: "a field that is left out settles its attribute", Go: new(struct{ Name, Links, APIKey string }), Type: "['object',{'api_key':'string','name':'string'}]", Names: map[string]string{"APIKey": ""}, Fields: "name=Name"},
	{Name: "an attribute that is left out settles its field", Go: new(struct{ Name, APIKey string }), Type: "['object',{'api_key':'string','name':'string','zone':'string'}]", Names: map[string]string{"api_key": ""}, Fields: "name=Name"},
	{Name: "a hidden field settles nothing", Go: new(struct {
		Links string
		Name  string `json:"-"`
	}), Type: "['object',{'name':'string'}]", Error: "unmatched", Mentions: "Links name"},
	{Name: "each level is on its own", Go: new(struct {
		Links string
		Rule  []Rule
	}), Type: "['object',{'rule':['list',['object',{'port':'number'}]]}]", Error: "unmatched", Mentions: "portNumber port"},

	// Names
	{Name: "by the tag", Go: new(Rule), Type: "['object',{'port':'number'}]", Names: map[string]string{"portNumber": "port"}, Fields: "port=PortNumber"},
	{Name: "by the Go name, which goes first", Go: new(Rule), Type: "['object',{'number':'number','port':'number'}]", Names: map[string]string{"PortNumber": "port", "portNumber": "number"}, Fields: "port=PortNumber"},
	{Name: "at any depth", Go: new(struct{ Rule []Rule }), Type: "['object',{'rule':['list',['object',{'port':'number'}]]}]", Names: map[string]string{"portNumber": "port"}, Fields: "rule=Rule"},
	{Name: "it brings back a hidden field", Go: new(struct {
		Created string `json:"-"`
	}), Type: "['object',{'created_at':'string'}]", Names: map[string]string{"Created": "created_at"}, Fields: "created_at=Created"},
	{Name: "its attribute is exact", Go: new(Rule), Type: "['object',{'port_id':'number'}]", Names: map[string]string{"portNumber": "portId"}, Error: "unmatched", Mentions: "portId port_id"},
	{Name: "a field renamed to no attribute is one too many", Go: new(struct{ Name, Links string }), Type: "['object',{'name':'string'}]", Names: map[string]string{"Links": "link"}, Fields: "name=Name"},
	{Name: "an entry that matches nothing", Go: new(Base), Type: "['object',{'name':'string'}]", Names: map[string]string{"other": "name"}, Fields: "name=Name"},
	{Name: "a rename onto another field's attribute", Go: new(struct{ Name, Title string }), Type: "['object',{'name':'string'}]", Names: map[string]string{"Title": "name"}, Error: "ambiguous", Mentions: "Name Title"},
	{Name: "a rename onto an attribute whose field is left out", Go: new(struct {
		Name  string `json:"name"`
		Title string
	}), Type: "['object',{'name':'string'}]", Names: map[string]string{"Title": "name", "name": ""}, Fields: "name=Title"},

	// cty tags are exact and strict.
	{Name: "untagged fields are left alone", Go: new(struct {
		A    string `cty:"name"`
		Port string `json:"port"`
	}), Type: "['object',{'name':'string','port':'number'}]", Fields: "name=A"},
	{Name: "no other spelling", Go: new(struct {
		A string `cty:"displayName"`
	}), Type: "['object',{'display_name':'string'}]", Error: "unmatched", Mentions: "displayName"},
	{Name: "no field too many", Go: new(struct {
		A string `cty:"name"`
		B string `cty:"links"`
	}), Type: "['object',{'name':'string'}]", Error: "unmatched", Mentions: "links"},
	{Name: "no unexported field", Go: new(struct {
		A string `cty:"name"`
		b string `cty:"other"`
	}), Type: "['object',{'name':'string','other':'string'}]", Error: "type", Mentions: "exported"},
	{Name: "an embedded struct keeps its json tags", Go: new(struct {
		Rule
		A string `cty:"name"`
	}), Type: "['object',{'name':'string','port_number':'number'}]", Fields: "name=A port_number=PortNumber"},
	{Name: "an embedded struct with no tags is not passed over", Go: new(struct {
		Untagged
		A int `cty:"port"`
	}), Type: "['object',{'name':'string','port':'number'}]", Error: "type", Mentions: "Name"},

	// Tags and embedding are those of encoding/json.
	{Name: "an embedded struct", Go: new(struct{ Base }), Type: "['object',{'name':'string'}]", Fields: "name=Name"},
	{Name: "an embedded pointer", Go: new(struct{ *Base }), Type: "['object',{'name':'string'}]", Fields: "name=Name"},
	{Name: "an embedded struct that is not exported", Go: new(struct{ hidden }), Type: "['object',{'name':'string'}]", Fields: "name=Name"},
	{Name: "the embed option", Go: new(struct {
		Inner Base `json:",embed"`
	}), Type: "['object',{'name':'string'}]", Fields: "name=Name"},
	{Name: "the embed option on a map", Go: new(struct {
		Name  string
		Links string
		Rest  map[string]any `json:",embed"`
	}), Type: "['object',{'name':'string','other':'string'}]", Fields: "name=Name"},
	{Name: "an embedded struct with a name is a block", Go: new(struct {
		Base `json:"base"`
	}), Type: "['object',{'base':['list',['object',{'name':'string'}]]}]", Fields: "base=Base"},
	{Name: "a field hides a deeper one", Go: new(struct {
		Base
		Label string `json:"name"`
	}), Type: "['object',{'name':'string'}]", Fields: "name=Label"},
	{Name: "a tag hides the Go name that it repeats", Go: new(struct {
		Untagged
		Tagged
	}), Type: "['object',{'name':'string'}]", Fields: "name=Title"},
	{Name: "two at one depth", Go: new(struct {
		Base
		Other
	}), Type: "['object',{'name':'string'}]", Error: "ambiguous", Mentions: "Name Title"},
	{Name: "the string option, for a string", Go: new(struct {
		N  int64 `json:"n,string"`
		On *bool `json:"on,string"`
	}), Type: "['object',{'n':'string','on':'string'}]", Fields: "n=N on=On"},
	{Name: "the string option, for a number", Go: new(struct {
		N int64 `json:"n,string"`
	}), Type: "['object',{'n':'number'}]", Fields: "n=N"},
	{Name: "the string option, for a bool", Go: new(struct {
		N int64 `json:"n,string"`
	}), Type: "['object',{'n':'bool'}]", Error: "type"},
	{Name: "mapstructure tags, as for d.Set", Go: new(struct {
		A int `mapstructure:"port" json:"other"`
	}), Type: "['object',{'port':'number'}]", Only: "set", Fields: "port=A"},
	{Name: "mapstructure tags for other ends", Go: new(struct {
		A int `mapstructure:"other" json:"port"`
	}), Type: "['object',{'port':'number'}]", Fields: "port=A"},

	// Which Go type fits
	{Name: "an int for a string", Go: new(int), Type: "'string'", Error: "type"},
	{Name: "a string for a number", Go: new(string), Type: "'number'", Error: "type"},
	{Name: "a pointer", Go: new(*float32), Type: "'number'"},
	{Name: "an integer for the id", Go: new(struct{ ID int64 }), Type: "['object',{'id':'string'}]", Fields: "id=ID"},
	{Name: "a pointer to an integer for the id", Go: new(struct{ ID *uint32 }), Type: "['object',{'id':'string'}]", Fields: "id=ID"},
	{Name: "a float for the id", Go: new(struct{ ID float64 }), Type: "['object',{'id':'string'}]", Error: "type"},
	{Name: "an integer for another string", Go: new(struct{ OwnerID int64 }), Type: "['object',{'owner_id':'string'}]", Error: "type"},
	{Name: "a big number", Go: new(big.Int), Type: "'number'"},
	{Name: "json.Number for a number", Go: new(json.Number), Type: "'number'"},
	{Name: "json.Number for a bool", Go: new(json.Number), Type: "'bool'", Error: "type"},
	{Name: "a time", Go: new(time.Time), Type: "'string'"},
	{Name: "a time for a number", Go: new(time.Time), Type: "'number'", Error: "type"},
	{Name: "a time for a block", Go: new(time.Time), Type: "['list',['object',{'name':'string'}]]", Error: "type"},
	{Name: "text", Go: new(netip.Prefix), Type: "'string'"},
	{Name: "text for a number", Go: new(netip.Prefix), Type: "'number'", Error: "type"},
	{Name: "a uuid", Go: new(uuid.UUID), Type: "'string'"},
	{Name: "AppendText writes", Go: new(Appended), Type: "'string'", Only: "write"},
	{Name: "AppendText does not read", Go: new(Appended), Type: "'string'", Error: "type", Only: "read"},
	{Name: "a duration is a number", Go: new(time.Duration), Type: "'number'"},
	{Name: "a duration for a string", Go: new(time.Duration), Type: "'string'", Error: "type"},
	{Name: "bytes for a string", Go: new([]byte), Type: "'string'", Error: "type"},
	{Name: "a slice for a set", Go: new([]string), Type: "['set','string']"},
	{Name: "a slice for a string", Go: new([]string), Type: "'string'", Error: "type"},
	{Name: "a slice for a map", Go: new([]string), Type: "['map','string']", Error: "type"},
	{Name: "the elements count", Go: new([]int), Type: "['list','string']", Error: "type", Only: "read"},
	{Name: "any slice may be empty for d.Set", Go: new([]int), Type: "['list','string']", Only: "set"},
	{Name: "an array, as for d.Set", Go: new([1]string), Type: "['list','string']", Only: "set"},
	{Name: "an array is not read", Go: new([1]string), Type: "['list','string']", Error: "type", Only: "read"},
	{Name: "a map for a map", Go: new(map[string]int), Type: "['map','number']"},
	{Name: "a map with other keys", Go: new(map[int]int), Type: "['map','number']", Error: "type", Only: "read"},
	{Name: "a map must suit every attribute that it reads", Go: new(map[string]string), Type: "['object',{'name':'string','port':'number'}]", Error: "type", Only: "read"},
	{Name: "a map need not write every attribute", Go: new(map[string]string), Type: "['object',{'name':'string','port':'number'}]", Only: "write"},
	{Name: "a struct for one block", Go: new(*Base), Type: "['list',['object',{'name':'string'}]]"},
	{Name: "a struct for a list of strings", Go: new(Base), Type: "['list','string']", Error: "type"},
	{Name: "a struct for a map", Go: new(Base), Type: "['map','string']", Error: "type"},
	{Name: "any", Go: new(any), Type: "['list',['object',{'name':'string'}]]"},
	{Name: "any in a map", Go: new(map[string]any), Type: "['map','string']"},
	{Name: "anything for a dynamic value", Go: new([]Base), Type: "'dynamic'"},
	{Name: "another interface is written", Go: new(fmt.Stringer), Type: "'string'", Only: "write"},
	{Name: "another interface is not read", Go: new(fmt.Stringer), Type: "'string'", Error: "type", Only: "read"},

	// A type that speaks JSON
	{Name: "a wrapper", Go: new(NullableString), Type: "'string'"},
	{Name: "a wrapper that is a map", Go: new(Nullable[bool]), Type: "'bool'"},
	{Name: "a wrapper of a block", Go: new(Nullable[Rule]), Type: "['list',['object',{'port_number':'number'}]]"},
	{Name: "a wrapper of a list", Go: new(Nullable[[]string]), Type: "['list','string']"},
	{Name: "the methods of json/v2", Go: new(Streamed), Type: "'bool'"},
	{Name: "raw JSON for a string", Go: new(json.RawMessage), Type: "'string'"},
	{Name: "raw JSON for a list", Go: new(json.RawMessage), Type: "['list','string']"},
	{Name: "raw JSON for a dynamic value", Go: new(jsontext.Value), Type: "'dynamic'"},
	{Name: "UnmarshalJSON reads", Go: new(URIs), Type: "'string'", Only: "read"},
	{Name: "UnmarshalJSON does not write", Go: new(URIs), Type: "'string'", Error: "type", Only: "write"},
	{Name: "a slice for a list goes by its elements", Go: new(URIs), Type: "['list','number']", Error: "type", Only: "read"},
	{Name: "a struct with tags goes by its fields", Go: new(Google), Type: "['object',{'idle_seconds':'number'}]", Fields: "idle_seconds=IdleSeconds"},
	{Name: "and so its fields are checked", Go: new(Google), Type: "['list',['object',{'idle':'number'}]]", Error: "unmatched", Mentions: "idleSeconds idle"},

	// Via
	{Name: "a duration through a string", Go: new(time.Duration), Type: "'string'", Via: []any{new(func(string) time.Duration)}},
	{Name: "behind a pointer, in a list", Go: new([]*time.Duration), Type: "['list','string']", Via: []any{new(func(string) time.Duration)}},
	{Name: "only where the A fits", Go: new(Timed), Type: "['object',{'every':'string','seconds':'number'}]", Via: []any{new(func(string) time.Duration)}, Fields: "every=Every seconds=Seconds"},
	{Name: "where neither fits", Go: new(time.Duration), Type: "'bool'", Via: []any{new(func(string) time.Duration)}, Error: "type"},
	{Name: "a pointer for the F", Go: new(*Wrapper), Type: "'bool'", Via: []any{new(func(bool) *Wrapper)}},
	{Name: "the F is exact", Go: new(Wrapper), Type: "'bool'", Via: []any{new(func(bool) *Wrapper)}, Error: "type"},
	{Name: "a list for a string", Go: new(URIs), Type: "'string'", Via: []any{new(func(string) URIs)}},
	{Name: "a struct for the A", Go: new(time.Duration), Type: "['list',['object',{'name':'string'}]]", Via: []any{new(func(Base) time.Duration)}},
	{Name: "the A goes through no other", Go: new(Wrapper), Type: "'string'", Via: []any{new(func(string) time.Duration), new(func(time.Duration) Wrapper)}, Error: "type"},
}
