package store

import (
	"errors"
	"os"
	"time"

	"golang.org/x/sys/windows"
)

// lockFile locks the file at path, which it creates if need be. Release removes the file and unlocks it.
//
// The open file is itself the lock. Windows removes a file with the flag DELETE_ON_CLOSE even if its process is
// killed, and until then refuses it to all who do not allow deletion, which [os.OpenFile] never does.
func lockFile(path string) (release func() error, err error) {
	const flags = os.O_RDWR | os.O_CREATE | windows.O_FILE_FLAG_DELETE_ON_CLOSE
	file, err := os.OpenFile(path, flags, 0o666)

	// For the moment in which the last holder's file is being removed, Windows denies access to it. It says the
	// same of a read-only folder, so only a short wait tells the two apart.
	const mostRetries = 5
	for retries := 0; errors.Is(err, windows.ERROR_ACCESS_DENIED) && retries < mostRetries; retries++ {
		time.Sleep(lockInterval)
		file, err = os.OpenFile(path, flags, 0o666)
	}
	if errors.Is(err, windows.ERROR_SHARING_VIOLATION) {
		return nil, ErrLocked
	}
	if err != nil {
		return nil, err
	}
	return file.Close, nil
}
