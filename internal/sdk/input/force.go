package input

import (
	"errors"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfvalue/tfvalue/internal/paths"
	"github.com/tfvalue/tfvalue/internal/sdk/sdkdata"
	"github.com/tfvalue/tfvalue/internal/tree"
)

var errNoChange = errors.New("ForceNew needs a change, and there is none")

// ForceNew has the change at path replace the resource.
func ForceNew(d *schema.ResourceDiff, path string) error {
	v := Of(d)
	if err := v.forceNew(d, path); err != nil {
		return v.Value().Locate(path, err)
	}
	return nil
}

func (v View) forceNew(d *schema.ResourceDiff, path string) error {
	a, pos, err := v.Find(path)
	if err != nil {
		return err
	}
	// What cannot be changed in place is an attribute. So tags.team stands for tags, and any
	// part of a Native attribute for all of it.
	f, end := a.Declared(), pos
	for end < len(path) && a.Native == nil && !f.Is(sdkdata.Map) {
		segment, next, err := paths.Next(path, end)
		if err == nil {
			_, err = tree.NullOf(f.Shape).Below(path[:next], end)
		}
		if err != nil {
			return err
		}
		if segment.IsCount() || f.Elem != nil && !f.HoldsBlocks() {
			break
		}
		f, end = f.Below(path[:next], end), next
	}
	changed, err := v.HasChange(a, path[:end], pos)
	c := v.changeAt(a, path[:end], pos)
	key, _ := c.sdkKey()
	switch isSeenBySDK := a.Native == nil && d.HasChange(key); {
	case err != nil:
		return err
	case !changed && !isSeenBySDK:
		return errNoChange
	case isSeenBySDK:
		err = d.ForceNew(key)
	}
	v.Request.Forced = append(v.Request.Forced, f)
	return err
}
