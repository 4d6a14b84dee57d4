package store

import "errors"

var errNoLocks = errors.New("WebAssembly cannot lock files, so it does not save them")

// lockFile always fails. A browser has no files, and Node.js has no lock that ends with its process.
func lockFile(string) (release func() error, err error) { return nil, errNoLocks }
