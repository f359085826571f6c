package types

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"

	tfjson "github.com/hashicorp/terraform-json"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/tfvalue/tfvalue/internal/paths"
)

// FromJSON compiles one {"version": …, "block": …} of `providers schema -json`.
func FromJSON(data []byte) (*Schema, error) {
	var doc tfjson.Schema
	if err := unmarshal(data, &doc); err != nil {
		return nil, err
	}
	return compileJSON(&doc)
}

// A Provider is the schemas of one provider, by type name.
type Provider struct {
	Config             *Schema
	Resources          map[string]*Schema
	DataSources        map[string]*Schema
	EphemeralResources map[string]*Schema
}

// ProvidersFromJSON compiles a whole `providers schema -json` document, and
// returns its providers by source address.
func ProvidersFromJSON(data []byte) (map[string]Provider, error) {
	var doc tfjson.ProviderSchemas
	if err := unmarshal(data, &doc); err != nil {
		return nil, err
	}
	providers := make(map[string]Provider, len(doc.Schemas))
	var errs paths.Errors
	compile := func(s *tfjson.Schema, steps ...paths.Step) *Schema {
		compiled, err := compileJSON(s)
		errs = append(errs, paths.FailEach(err, steps...)...)
		return compiled
	}
	for _, address := range slices.Sorted(maps.Keys(doc.Schemas)) {
		p := doc.Schemas[address]
		if p == nil {
			errs.Add(paths.Key(address), paths.Fail(errNil))
			continue
		}
		compileAll := func(kind string, schemas map[string]*tfjson.Schema) map[string]*Schema {
			compiled := make(map[string]*Schema, len(schemas))
			for _, name := range slices.Sorted(maps.Keys(schemas)) {
				compiled[name] = compile(schemas[name], paths.Key(address), paths.Attr(kind), paths.Attr(name))
			}
			return compiled
		}
		config := emptySchema
		if p.ConfigSchema != nil && p.ConfigSchema.Block != nil {
			config = compile(p.ConfigSchema, paths.Key(address), paths.Attr("provider"))
		}
		providers[address] = Provider{
			Config:             config,
			Resources:          compileAll("resource_schemas", p.ResourceSchemas),
			DataSources:        compileAll("data_source_schemas", p.DataSourceSchemas),
			EphemeralResources: compileAll("ephemeral_resource_schemas", p.EphemeralResourceSchemas),
		}
	}
	if len(errs) > 0 {
		return nil, errs.Err()
	}
	return providers, nil
}

func unmarshal[T any](data []byte, doc *T) (err error) {
	defer func() {
		if p := recover(); p != nil { // cty panics on some malformed types
			err = fmt.Errorf("reading schema JSON: invalid type: %v", p)
		}
	}()
	// PowerShell saves a command's output as UTF-16 with a byte-order mark.
	data, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	if err == nil {
		err = json.Unmarshal(data, doc)
	}
	if err != nil {
		return fmt.Errorf("reading schema JSON: %w", err)
	}
	return nil
}

func compileJSON(s *tfjson.Schema) (*Schema, error) {
	if s == nil || s.Block == nil {
		return nil, errors.New(`the schema JSON has no "block"`)
	}
	block := blockFromJSON(s.Block)
	return Compile(&block)
}

func blockFromJSON(b *tfjson.SchemaBlock) Block {
	if b == nil {
		return Block{}
	}
	blocks := make(map[string]*NestedBlock, len(b.NestedBlocks))
	for name, n := range b.NestedBlocks {
		if n == nil {
			blocks[name] = nil // for Compile to report, with its path
			continue
		}
		blocks[name] = &NestedBlock{
			Block: blockFromJSON(n.Block), Nesting: nestingFromJSON(n.NestingMode),
			MinItems: int(min(n.MinItems, math.MaxInt32)), MaxItems: int(min(n.MaxItems, math.MaxInt32)),
		}
	}
	return Block{Attributes: attributesFromJSON(b.Attributes), BlockTypes: blocks, Description: b.Description, Deprecated: b.Deprecated}
}

func attributesFromJSON(in map[string]*tfjson.SchemaAttribute) map[string]*Attribute {
	attrs := make(map[string]*Attribute, len(in))
	for name, a := range in {
		if a == nil {
			attrs[name] = nil // for Compile to report, with its path
			continue
		}
		attrs[name] = &Attribute{
			Type: a.AttributeType, Description: a.Description, Required: a.Required, Optional: a.Optional,
			Computed: a.Computed, Sensitive: a.Sensitive, WriteOnly: a.WriteOnly, Deprecated: a.Deprecated,
		}
		if o := a.AttributeNestedType; o != nil {
			attrs[name].NestedType = &Object{Attributes: attributesFromJSON(o.Attributes), Nesting: nestingFromJSON(o.NestingMode)}
		}
	}
	return attrs
}

func nestingFromJSON(mode tfjson.SchemaNestingMode) NestingMode {
	return NestingMode(max(0, slices.Index(nestingNames, string(mode))))
}
