// Package bench times tfvalue beside its peers. It is a module of its own, so that
// they stay out of users' go.mod. Run it with make bench.
//
// A benchmark's name is Work/input/side, and each first checks that its sides give
// the same answer.
package bench
