module github.com/tfvalue/tfvalue/vet

go 1.27

require (
	github.com/agext/levenshtein v1.2.3
	github.com/aymanbagabas/go-udiff v0.4.2
	golang.org/x/mod v0.44.0
	golang.org/x/tools v0.54.0
)

require golang.org/x/sync v0.25.0 // indirect
