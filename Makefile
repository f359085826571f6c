STATICCHECK := honnef.co/go/tools/cmd/staticcheck@v0.8.2
MODULES := . bench
FUZZTIME ?= 2m

.PHONY: test lint fuzz bench bench-quick bench-once

# Allocation counts are not checked under the race detector, so they run again without it.
test:
	scripts/with-tofu go test -race -timeout 30m ./...
	go test -run Allocations ./...

lint:
	@unformatted=$$(gofmt -l .); [ -z "$$unformatted" ] || { echo "gofmt would change: $$unformatted"; exit 1; }
	for m in $(MODULES); do (cd $$m && go mod tidy -diff && go vet ./... && go run $(STATICCHECK) ./...) || exit 1; done

fuzz:
	go test ./msgpack -run '^$$' -fuzz FuzzDecode -fuzztime $(FUZZTIME)
	go test ./value -run '^$$' -fuzz FuzzPath -fuzztime $(FUZZTIME)
	go test ./internal/number -run '^$$' -fuzz FuzzParse -fuzztime $(FUZZTIME)
	go test ./types -run '^$$' -fuzz FuzzFromJSON -fuzztime $(FUZZTIME)

# Prints the table, and rewrites the table and the chart in docs/.
bench:
	cd bench && ../scripts/with-tofu go run ./report -docs ../docs

bench-quick:
	cd bench && go run ./report -quick

bench-once:
	cd bench && ../scripts/with-tofu go test -bench . -benchtime 1x -timeout 30m ./...
