package names

const (
	AttrName   = "name"
	AttrRegion = "region"
	AttrTags   = "tags"
)
