module github.com/tfvalue/tfvalue

go 1.27
