package coerce

import (
	"github.com/tfvalue/tfvalue/internal/shape"
	"github.com/tfvalue/tfvalue/types"
)

// allowsAttributesAsBlocks reports whether Terraform lets the lists and sets of objects in
// s be written as blocks. It does so only for the SDK's sake, so one attribute that the
// SDK could not have declared, in any block of s, switches it off for all of s.
func allowsAttributesAsBlocks(s *types.Schema, seen map[*types.Schema]bool) bool {
	if seen[s] {
		return true // a shared block, which would have ended the search
	}
	seen[s] = true
	for m := range s.Members() {
		if m.IsBlock && !allowsAttributesAsBlocks(m.Body, seen) {
			return false
		}
		if !m.IsBlock && (m.IsNestedType || isBeyondSDK(shape.Of(m.Type))) {
			return false
		}
	}
	return true
}

func isBeyondSDK(s *shape.Shape) bool {
	if s.Elem == nil {
		return s.Kind == shape.Object || s.Kind == shape.Tuple
	}
	isMapOfObjects := s.Kind == shape.Map && s.Elem.Kind == shape.Object
	isDeepCollection := s.Elem.Elem != nil && !s.Elem.Elem.Kind.IsPrimitive()
	return isMapOfObjects || isDeepCollection
}
