// Package tfvalue gives Terraform Plugin SDKv2 providers typed getters and a real
// null. It has no code of its own.
//
// Provider authors start with packages sdkv2 and value, and test with sdkv2/sdktest.
// Packages convert, types, coerce and msgpack do not depend on the SDK.
package tfvalue
