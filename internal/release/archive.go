package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// buildArchive returns the target's archive, and the name for its file. The archive holds one folder.
func (t target) buildArchive() (name string, archive []byte, err error) {
	stage, err := os.MkdirTemp("", "tilestar-release")
	if err != nil {
		return "", nil, err
	}
	defer os.RemoveAll(stage)

	// The folder gets its final name once the version is known.
	folder := filepath.Join(stage, "tilestar")
	version, err := t.compile(folder)
	if err != nil {
		return "", nil, err
	}
	if err := t.addManual(folder); err != nil {
		return "", nil, err
	}
	if err := t.addLicences(filepath.Join(folder, "licences")); err != nil {
		return "", nil, err
	}
	name = fmt.Sprintf("tilestar-%s-%s-%s", version, t.system, t.processor)
	if err := os.Rename(folder, filepath.Join(stage, name)); err != nil {
		return "", nil, err
	}

	if t.system == "windows" {
		archive, err = zipped(os.DirFS(stage))
		return name + ".zip", archive, err
	}
	archive, err = tarred(os.DirFS(stage))
	return name + ".tar.gz", archive, err
}

// addManual copies the project's own texts to a folder.
func (t target) addManual(folder string) error {
	for _, name := range []string{"README.md", "LICENSE"} {
		text, err := os.ReadFile(filepath.Join(t.root, name))
		if err != nil {
			return err
		}
		if err := os.WriteFile(filepath.Join(folder, name), text, 0o666); err != nil {
			return err
		}
	}
	return os.CopyFS(filepath.Join(folder, "docs"), os.DirFS(filepath.Join(t.root, "docs")))
}

func zipped(files fs.FS) ([]byte, error) {
	var archive bytes.Buffer
	writer := zip.NewWriter(&archive)
	addErr := writer.AddFS(files)
	closeErr := writer.Close()
	return archive.Bytes(), errors.Join(addErr, closeErr)
}

func tarred(files fs.FS) ([]byte, error) {
	var archive bytes.Buffer
	compressor := gzip.NewWriter(&archive)
	writer := tar.NewWriter(compressor)
	addErr := writer.AddFS(files)
	closeErr := writer.Close()
	compressErr := compressor.Close()
	return archive.Bytes(), errors.Join(addErr, closeErr, compressErr)
}
