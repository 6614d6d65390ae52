package outfile

import (
	"io/fs"
	"os"
)

// asideSuffix is one that no user would give a file of their own.
const asideSuffix = ".mexcheck-earlier"

// SetAside moves each earlier output that tells of a pass out of its place, before the work. So however
// the run ends, that is neither taken for its result nor lost. It lasts until [Commit] gives it a successor.
func SetAside(files ...File) error {
	for _, f := range files {
		if f.Kind.Passes == nil || !f.HasContent() {
			continue
		}
		isOwn, _ := f.is(f.Kind.Wrote) // what cannot be read was refused by Check
		if passes, _ := f.is(f.Kind.Passes); !isOwn || !passes {
			continue
		}
		d, err := locate(f.Path)
		if err == nil {
			err = os.Rename(d.path, d.path+asideSuffix)
		}
		if err != nil {
			return f.failure(err)
		}
	}
	return nil
}

// Aside is the path of the earlier output that was set aside, or empty if there is none.
func (f File) Aside() string {
	if d, err := locate(f.Path); err == nil && d.aside() != nil {
		return d.path + asideSuffix
	}
	return ""
}

func (d destination) aside() fs.FileInfo {
	info, err := os.Stat(d.path + asideSuffix)
	if err != nil || d.isStream {
		return nil
	}
	return info
}
