// Package sdkv2 gives Terraform Plugin SDKv2 providers typed reads and writes with a
// real null. For a single value, the four functions of package tfvalue are shorter.
//
// # Reading
//
// [Input] is the drop-in for d.Get, and the view to use unless there is a reason not
// to. [Config], [Plan] and [State] are snapshots of what Terraform sent. None needs a
// context or any set-up. [HasChange], [GetChange] and [GetSetChange] compare the same
// values.
//
// # Writing
//
// [Set], [SetAll] and [SetNew] take pointers, Optionals, slices, maps and an API
// client's own structs.
//
// # The server
//
// The SDK plans nothing between unset and false, and stores false for null.
// [NewServer] wraps the SDK's protocol server and repairs both, for the attributes that
// an [Extension] names. An Extension can also add attributes of types that the SDK
// cannot declare.
package sdkv2
