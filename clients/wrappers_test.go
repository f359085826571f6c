package clients

import (
	"testing"
	"time"
	"uuid"

	"github.com/guregu/null/v6"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/oapi-codegen/nullable"
)

var (
	wrapperSchema = fields{
		"note": optional(schema.TypeString), "active": optional(schema.TypeBool), "limit": optional(schema.TypeInt), "expires_at": optional(schema.TypeString),
		"owner": block(fields{"display_name": optional(schema.TypeString)}),
	}
	wrapperPaths  = []string{"note", "active", "limit", "expires_at"}
	wrapperStages = [3]stage{{
		"note = \"\"\nactive = false\nlimit = 0\nexpires_at = \"2027-01-02T03:00:00.000+02:00\"",
		`{"note":"","active":false,"limit":0,"expiresAt":"2027-01-02T03:00:00+02:00","owner":null}`,
	}, {
		"note = \"n\"\nactive = true\nexpires_at = \"2028-01-02T03:00:00Z\"\nowner { display_name = \"o\" }",
		`{"note":"n","active":true,"limit":null,"expiresAt":"2028-01-02T03:00:00Z","owner":{"displayName":"o"}}`,
	}, {
		``,
		`{"note":null,"active":null,"limit":null,"expiresAt":null,"owner":null}`,
	}}
)

type owner struct {
	DisplayName string `json:"displayName"`
}

func TestGureguNull(t *testing.T) {
	type account struct {
		Note      null.String       `json:"note"`
		Active    null.Bool         `json:"active"`
		Limit     null.Int          `json:"limit"`
		ExpiresAt null.Time         `json:"expiresAt"`
		Owner     null.Value[owner] `json:"owner"`
	}
	life[account, account]{
		schema: wrapperSchema, nullable: wrapperPaths, stages: wrapperStages, show: asJSON[account],
		api: func(request account) account {
			held := overJSON[account](request)
			held.ExpiresAt.Time = held.ExpiresAt.Time.UTC()
			return held
		},
		drift: func(held *account) { held.Active = null.Bool{} },
	}.run(t)
}

func TestOapiCodegenNullable(t *testing.T) {
	type account struct {
		Note      nullable.Nullable[string]    `json:"note,omitempty"`
		Active    nullable.Nullable[bool]      `json:"active,omitempty"`
		Limit     nullable.Nullable[int]       `json:"limit,omitempty"`
		ExpiresAt nullable.Nullable[time.Time] `json:"expiresAt,omitempty"`
		Owner     nullable.Nullable[owner]     `json:"owner,omitempty"`
	}
	life[account, account]{
		schema: wrapperSchema, nullable: wrapperPaths, stages: wrapperStages, show: asJSON[account],
		api: func(request account) account {
			held := overJSON[account](request)
			if expires, err := held.ExpiresAt.Get(); err == nil {
				held.ExpiresAt.Set(expires.UTC())
			}
			if held.Limit.IsNull() {
				held.Limit.SetUnspecified()
			}
			return held
		},
		drift: func(held *account) { held.Owner.Set(owner{"other"}) },
	}.run(t)
}

func TestUUID(t *testing.T) {
	type member struct {
		Group  uuid.UUID   `json:"groupId,omitzero"`
		Parent *uuid.UUID  `json:"parentId,omitempty"`
		Roles  []uuid.UUID `json:"roleIds,omitempty"`
	}
	const lower, upper = "f81d4fae-7dec-11d0-a765-00a0c91e6bf6", "F81D4FAE-7DEC-11D0-A765-00A0C91E6BF6"
	life[member, member]{
		schema: fields{
			"group_id": optional(schema.TypeString), "parent_id": optional(schema.TypeString),
			"role_ids": {Type: schema.TypeSet, Optional: true, Elem: &schema.Schema{Type: schema.TypeString}},
		},
		nullable: []string{"group_id", "parent_id", "role_ids"},
		api:      overJSON[member, member],
		show:     asJSON[member],
		stages: [3]stage{{
			`group_id = "` + upper + "\"\n" + `role_ids = ["` + upper + `"]`,
			`{"groupId":"` + lower + `","roleIds":["` + lower + `"]}`,
		}, {
			`parent_id = "` + lower + `"`,
			`{"parentId":"` + lower + `"}`,
		}, {
			``,
			`{}`,
		}},
		drift: func(held *member) { held.Group = uuid.Max() },
	}.run(t)
}
