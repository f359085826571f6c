// Package tfvalue gives Terraform Plugin SDKv2 providers typed getters and a real null.
//
//	name := tfvalue.Get[string](d, "name")                  // d.Get("name").(string)
//	advertise := tfvalue.Lookup[bool](d, "advertise").Ptr() // nil if it is unset
//	if tfvalue.Changed(d, "name", "tags") {                 // d.HasChanges("name", "tags")
//		tags := tfvalue.IfChanged[[]string](d, "tags")      // nil if they are unchanged
//	}
//
// A [Block] has the same reads, and [Decode] fills an API client's struct:
//
//	for _, rule := range tfvalue.Blocks(d, "rule") {
//		port := rule.Get[int]("port")
//	}
//	settings, err := tfvalue.Decode[api.Settings](d, "settings")
//
// They need no set-up. Paths are those of d.Get. Below a map of primitives, the rest
// of a path is the key, dots and all.
//
// # Types
//
// T must be able to hold whatever a user can configure at the path:
//
//	TypeBool               bool
//	TypeString             string
//	TypeInt, and a count   int or int64
//	TypeFloat              float64, also for a Native number
//	TypeList, TypeSet      a slice of one of those
//	TypeMap                a map from string to one of those
//	blocks                 []Block, or Block where there can be at most one
//
// Named types of these work too. For any other type, use [Decode].
//
// # Mistakes
//
// Only Decode returns an error, because nothing that a user configures can make the
// others fail. What is left is a mistake in the program: a name that the schema lacks, or
// a T that does not fit, whatever the value. As d.Get's type assertion does, that stops
// the callback with a panic, whose value is a [*value.Error]. Under [sdkv2.NewServer] it
// becomes a diagnostic, and state is kept as for any failed callback. The command
// tfvalue-vet finds such mistakes without running the code.
//
// # The rest
//
// Package sdkv2 has raw views, writes and the server, and sdkv2/sdktest runs
// plans in unit tests. Packages value, convert, types, coerce and msgpack do not depend
// on the SDK.
package tfvalue
