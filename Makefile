STATICCHECK := honnef.co/go/tools/cmd/staticcheck@v0.8.2
MODULES := . vet clients acceptance bench
FUZZTIME ?= 2m

.PHONY: test test-other-cli lint fuzz bench bench-quick bench-once

# Allocation counts are not checked under the race detector, so they run again without it.
test:
	scripts/with-cli any go test -race -timeout 30m ./...
	go test -run Allocations ./...
	go test -C vet ./...
	scripts/with-cli any go test -C clients ./...
	scripts/with-cli any go test -C acceptance ./...

# The end-to-end tests again, under the CLI that `make test` did not use.
test-other-cli:
	scripts/with-cli other go test -timeout 30m ./...
	scripts/with-cli other go test -C clients ./...
	scripts/with-cli other go test -C acceptance ./...

lint:
	@unformatted=$$(gofmt -l .); [ -z "$$unformatted" ] || { echo "gofmt would change: $$unformatted"; exit 1; }
	for m in $(MODULES); do (cd $$m && go mod tidy -diff && go vet ./... && go run $(STATICCHECK) ./...) || exit 1; done
	dir=$$(mktemp -d) && trap 'rm -rf "$$dir"' EXIT && go build -C vet -o "$$dir/" ./cmd/tfvalue-vet && "$$dir/tfvalue-vet" ./examples/...

fuzz:
	go test ./msgpack -run '^$$' -fuzz FuzzDecode -fuzztime $(FUZZTIME)
	go test ./value -run '^$$' -fuzz FuzzPath -fuzztime $(FUZZTIME)
	go test ./internal/number -run '^$$' -fuzz FuzzParse -fuzztime $(FUZZTIME)
	go test ./types -run '^$$' -fuzz FuzzFromJSON -fuzztime $(FUZZTIME)
	go test ./internal/statejson -run '^$$' -fuzz FuzzConvert -fuzztime $(FUZZTIME)
	go test ./internal/sdk/fast -run '^$$' -fuzz FuzzUpgrade -fuzztime $(FUZZTIME)

# Prints the table, and rewrites the table and the chart in docs/.
bench:
	cd bench && ../scripts/with-cli tofu go run ./report -docs ../docs

bench-quick:
	cd bench && go run ./report -quick -rounds 1

bench-once:
	cd bench && ../scripts/with-cli any go test -bench . -benchtime 1x -timeout 30m ./...
