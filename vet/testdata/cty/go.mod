module github.com/hashicorp/go-cty

go 1.27
