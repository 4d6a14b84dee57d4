package store

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
)

// No system follows a longer chain of links than this.
const mostLinks = 64

// FollowLinks returns the path at the end of a chain of symbolic links, or the path itself if it is no link.
// Unlike [filepath.EvalSymlinks], it does not need a file to exist there.
func FollowLinks(path string) (string, error) {
	for range mostLinks {
		info, err := os.Lstat(path)
		isLink := err == nil && info.Mode()&fs.ModeSymlink != 0
		if !isLink {
			return path, nil
		}
		// The system may refuse to follow the link, as Linux does with another user's link in /tmp.
		if _, err := os.Stat(path); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return "", err
		}
		target, err := os.Readlink(path)
		if err != nil {
			return "", err
		}
		if !filepath.IsAbs(target) {
			// filepath.Join would cancel a ".." against the folder's name, which is wrong if that is a link too.
			folder, _ := filepath.Split(path)
			target = folder + target
		}
		path = target
	}
	return "", &fs.PathError{Op: "readlink", Path: path, Err: errors.New("too many levels of symbolic links")}
}
