STATICCHECK := honnef.co/go/tools/cmd/staticcheck@v0.8.2
MODULES := . vet acceptance bench
# go.mod names the oldest SDK and Go that are supported.
OLDEST_GO := go$(shell sed -n 's/^go //p' go.mod)
NEWEST_SDK := github.com/hashicorp/terraform-plugin-sdk/v2@v2.41.1
FUZZTIME ?= 2m

.PHONY: test test-newest-sdk vet-oldest-go lint fuzz bench bench-quick bench-once

# Allocation counts are not checked under the race detector, so they run again without it.
test:
	scripts/with-tofu go test -race -timeout 30m ./...
	go test -run Allocations ./...
	go test -C vet ./...
	scripts/with-tofu go test -C acceptance ./...

# An empty PATH hides the CLI, which leaves the tests that run in process.
test-newest-sdk:
	dir=$$(mktemp -d) && trap 'rm -rf "$$dir"' EXIT && cp go.mod go.sum "$$dir" && \
	go get -modfile "$$dir/go.mod" $(NEWEST_SDK) && \
	go test -modfile "$$dir/go.mod" -mod=mod -exec 'env PATH= TFVALUE_CLI=' . ./sdkv2/... ./internal/sdk/...

# bench is left out: it compares with releases that need a newer Go.
vet-oldest-go:
	export GOTOOLCHAIN=$(OLDEST_GO); for m in $(filter-out bench,$(MODULES)); do (cd $$m && go build ./... && go vet ./...) || exit 1; done

lint:
	@unformatted=$$(gofmt -l .); [ -z "$$unformatted" ] || { echo "gofmt would change: $$unformatted"; exit 1; }
	for m in $(MODULES); do (cd $$m && go mod tidy -diff && go vet ./... && go run $(STATICCHECK) ./...) || exit 1; done
	dir=$$(mktemp -d) && trap 'rm -rf "$$dir"' EXIT && go build -C vet -o "$$dir/" ./cmd/tfvalue-vet && "$$dir/tfvalue-vet" ./examples/...

fuzz:
	go test ./msgpack -run '^$$' -fuzz FuzzDecode -fuzztime $(FUZZTIME)
	go test ./value -run '^$$' -fuzz FuzzPath -fuzztime $(FUZZTIME)
	go test ./internal/number -run '^$$' -fuzz FuzzParse -fuzztime $(FUZZTIME)
	go test ./types -run '^$$' -fuzz FuzzFromJSON -fuzztime $(FUZZTIME)

# Prints the table, and rewrites the table and the chart in docs/.
bench:
	cd bench && ../scripts/with-tofu go run ./report -docs ../docs

bench-quick:
	cd bench && go run ./report -quick -rounds 1

bench-once:
	cd bench && ../scripts/with-tofu go test -bench . -benchtime 1x -timeout 30m ./...
