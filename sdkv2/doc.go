// Package sdkv2 gives Terraform Plugin SDKv2 providers writes with a real null, raw
// views of a request, and a faster server. For typed reads, use package tfvalue.
//
// # Reading
//
// [Input] is the drop-in for d.Get, and the view to use unless there is a reason not
// to. [Config], [Plan] and [State] are snapshots of what Terraform sent. None needs a
// context or any set-up.
//
// # Writing
//
// [Set], [SetAll] and [SetNew] take pointers, Optionals, slices, maps and an API
// client's own structs.
//
// # The server
//
// [NewServer] wraps the SDK's protocol server, and gives its answers sooner. The SDK
// plans nothing between unset and false, and stores false for null. The server repairs
// both, for the attributes that an [Extension] names. An Extension can also add
// attributes of types that the SDK cannot declare.
package sdkv2
