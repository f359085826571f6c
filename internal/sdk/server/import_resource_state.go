package server

import (
	"context"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"

	"github.com/tfvalue/tfvalue/internal/sdk/request"
	"github.com/tfvalue/tfvalue/internal/sdk/sdkdata"
	"github.com/tfvalue/tfvalue/internal/tree"
)

// ImportResourceState gives each imported object its Native attributes.
func (s *Server) ImportResourceState(ctx context.Context, req *tfprotov5.ImportResourceStateRequest) (resp *tfprotov5.ImportResourceStateResponse, err error) {
	defer reportMistake(func(err error) { resp = &tfprotov5.ImportResourceStateResponse{Diagnostics: mistake(err)} })
	b := s.bound()
	importer := newCall(b.resources.begin(req.TypeName, request.Untrusted, nil, nil, nil))

	if resp, err = b.sdk.ImportResourceState(importer.attach(ctx), req); err != nil {
		return resp, err
	}

	// An importer may return further objects, of any type. Only its own d has our writes.
	for i, imported := range resp.ImportedResources {
		resource := b.resources.extended(imported.TypeName)
		if resource == nil {
			continue
		}
		r := importer
		if !isOwnResult(importer, resource, i) {
			r = newCall(request.New(resource, request.Untrusted, nil, nil, nil))
		}
		imported.State, _, err = afterRead(r, imported.State, tree.Value{})
		resp.Diagnostics = append(resp.Diagnostics, invalidValue(err)...)
		imported.Private = recordOfImport(resource).AddTo(imported.Private)
	}
	return resp, nil
}

func isOwnResult(importer *call, resource *request.Resource, i int) bool {
	isOfItsType := importer.Request != nil && importer.Resource == resource && i < len(importer.imported)
	return isOfItsType && sdkdata.Data(importer.imported[i]) == importer.data
}
