package fields

import (
	"encoding/json"
	"encoding/json/jsontext"
	"strconv"
	"time"
)

// A Case is a Go type, a Terraform type, and whether they fit. README.md has the format.
type Case struct {
	Name     string
	Go       any
	Type     string
	Names    map[string]string
	Via      []any
	Only     string
	Fields   string
	Error    string
	Mentions string
}

type Base struct {
	Name string `json:"name"`
}

type Other struct {
	Title string `json:"name"`
}

type Untagged struct{ Name string }

type Tagged struct {
	Title string `json:"Name"`
}

type hidden struct {
	Name string `json:"name"`
}

type Rule struct {
	PortNumber int `json:"portNumber"`
}

type noSerde struct{}

// NullableString is as a generator writes it.
type NullableString struct{ value *string }

func (n NullableString) MarshalJSON() ([]byte, error)     { return json.Marshal(n.value) }
func (n *NullableString) UnmarshalJSON(data []byte) error { return json.Unmarshal(data, &n.value) }

// Nullable is a map, so that omitempty can leave it out.
type Nullable[T any] map[bool]T

func (n Nullable[T]) MarshalJSON() ([]byte, error) { return json.Marshal(n[true]) }

func (n *Nullable[T]) UnmarshalJSON(data []byte) error {
	var held T
	err := json.Unmarshal(data, &held)
	*n = Nullable[T]{true: held}
	return err
}

// Streamed has only the methods of encoding/json/v2.
type Streamed struct{ on bool }

func (s Streamed) MarshalJSONTo(e *jsontext.Encoder) error { return e.WriteToken(jsontext.Bool(s.on)) }

func (s *Streamed) UnmarshalJSONFrom(d *jsontext.Decoder) error {
	token, err := d.ReadToken()
	s.on = token.Kind() == 't'
	return err
}

// URIs reads a string or a list, and writes only a list.
type URIs []string

func (u *URIs) UnmarshalJSON(data []byte) error { return json.Unmarshal(data, (*[]string)(u)) }

// Google has a MarshalJSON for other ends.
type Google struct {
	IdleSeconds     int64    `json:"idleSeconds,omitempty"`
	ForceSendFields []string `json:"-"`
}

func (Google) MarshalJSON() ([]byte, error) { return []byte("{}"), nil }

// Appended has AppendText and no other method.
type Appended struct{ n int }

func (a Appended) AppendText(b []byte) ([]byte, error) {
	return strconv.AppendInt(b, int64(a.n), 10), nil
}

type Wrapper struct {
	Value bool `json:"value,omitempty"`
}

type Timed struct {
	Every   time.Duration `json:"every"`
	Seconds time.Duration `json:"seconds"`
}
