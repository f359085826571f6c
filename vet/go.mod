module github.com/tfvalue/tfvalue/vet

go 1.25.8

require (
	github.com/agext/levenshtein v1.2.3
	golang.org/x/tools v0.49.0
)

require github.com/aymanbagabas/go-udiff v0.4.1
