// Package clients tests tfvalue with the structs of real API clients. It is a module of its own,
// so that no provider gets their dependencies. No test makes a client, or reaches a network.
package clients
