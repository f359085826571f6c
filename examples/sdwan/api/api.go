// Package api is a small SD-WAN controller that keeps its objects in a JSON file,
// or in memory. An edge inherits from its profile each setting that it leaves out.
package api

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"sync"
)

// Settings are what an edge can inherit. Nil is not set.
type Settings struct {
	Advertise *bool   `json:"advertise"`
	MTU       *int    `json:"mtu"`
	Banner    *string `json:"banner"`
}

// A Profile holds the settings of many edges.
type Profile struct {
	Name        string   `json:"name"`
	Description string   `json:"description"`
	Tags        []string `json:"tags"`
	Settings
}

// A ProfilePatch replaces the parts of a profile for which it is not nil.
type ProfilePatch struct {
	Description *string   `json:"description,omitzero"`
	Tags        *[]string `json:"tags,omitzero"`
	Settings    *Settings `json:"settings,omitzero"`
}

// An Edge is one router.
type Edge struct {
	Name    string `json:"name"`
	Profile string `json:"profile"`
	Settings
	Routes []Route `json:"routes"`

	Peers    map[string]Peer `json:"peers"`
	Links    map[string]Link `json:"links"`
	Metadata any             `json:"metadata"` // any JSON
}

// A Route inherits Advertise from its edge.
type Route struct {
	Prefix    string `json:"prefix"`
	Advertise *bool  `json:"advertise"`
}

// A Peer is a BGP neighbour.
type Peer struct {
	Address string `json:"address"`
	ASN     uint32 `json:"asn"`
}

// A Link is an uplink.
type Link struct {
	Mbps    int64 `json:"mbps"`
	Metered *bool `json:"metered"`
}

// ErrNotFound reports an object that does not exist.
var ErrNotFound = errors.New("not found")

// A Client talks to one controller. The zero Client keeps its objects in memory.
type Client struct {
	File string

	mu     sync.Mutex
	memory []byte
}

type objects struct {
	Profiles map[string]Profile `json:"profiles"`
	Edges    map[string]Edge    `json:"edges"`
}

// PutProfile creates or replaces a profile.
func (c *Client) PutProfile(p Profile) error {
	return c.transact(func(o objects) error { o.Profiles[p.Name] = p; return nil })
}

// PatchProfile changes a profile.
func (c *Client) PatchProfile(name string, patch ProfilePatch) error {
	return c.transact(func(o objects) error {
		p, err := find(o.Profiles, "profile", name)
		if err != nil {
			return err
		}
		p.Description = *cmp.Or(patch.Description, &p.Description)
		p.Tags = *cmp.Or(patch.Tags, &p.Tags)
		p.Settings = *cmp.Or(patch.Settings, &p.Settings)
		o.Profiles[name] = p
		return nil
	})
}

// Profile returns a profile.
func (c *Client) Profile(name string) (p Profile, err error) {
	err = c.transact(func(o objects) (err error) { p, err = find(o.Profiles, "profile", name); return err })
	return p, err
}

// DeleteProfile deletes a profile, if it exists.
func (c *Client) DeleteProfile(name string) error {
	return c.transact(func(o objects) error { delete(o.Profiles, name); return nil })
}

// PutEdge creates or replaces an edge.
func (c *Client) PutEdge(e Edge) error {
	return c.transact(func(o objects) error {
		o.Edges[e.Name] = e
		_, err := find(o.Profiles, "profile", e.Profile)
		return err
	})
}

// Edge returns an edge as it was put, and the settings that are in effect on it.
func (c *Client) Edge(name string) (e Edge, effective Settings, err error) {
	err = c.transact(func(o objects) (err error) {
		e, err = find(o.Edges, "edge", name)
		p := o.Profiles[e.Profile]
		effective = Settings{cmp.Or(e.Advertise, p.Advertise), cmp.Or(e.MTU, p.MTU), cmp.Or(e.Banner, p.Banner)}
		return err
	})
	return e, effective, err
}

// DeleteEdge deletes an edge, if it exists.
func (c *Client) DeleteEdge(name string) error {
	return c.transact(func(o objects) error { delete(o.Edges, name); return nil })
}

func find[T any](byName map[string]T, kind, name string) (T, error) {
	object, ok := byName[name]
	if !ok {
		return object, fmt.Errorf("%s %q: %w", kind, name, ErrNotFound)
	}
	return object, nil
}

// transact passes everything through JSON, as a remote API would.
func (c *Client) transact(f func(objects) error) (err error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.File != "" {
		if c.memory, err = os.ReadFile(c.File); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	o := objects{map[string]Profile{}, map[string]Edge{}}
	if len(c.memory) > 0 {
		decoder := json.NewDecoder(bytes.NewReader(bytes.TrimPrefix(c.memory, []byte("\ufeff"))))
		decoder.UseNumber()
		if err := decoder.Decode(&o); err != nil {
			return fmt.Errorf("reading %s: %w", c.File, err)
		}
	}
	if err := f(o); err != nil {
		return err
	}
	if c.memory, err = json.MarshalIndent(o, "", "  "); err != nil || c.File == "" {
		return err
	}
	return os.WriteFile(c.File, c.memory, 0o600)
}
