package main

import (
	"archive/zip"
	"bytes"
	"crypto/sha256"
	"encoding/base64"
	"encoding/csv"
	"fmt"
	"io/fs"
	"strconv"
	"strings"
	"time"
)

// zipWheel packs the files of a wheel, and last a RECORD of their hashes.
func zipWheel(files fs.FS, distribution string) ([]byte, error) {
	var wheel bytes.Buffer
	writer := zip.NewWriter(&wheel)
	add := func(path string, content []byte) error {
		// The earliest time that a zip file can hold makes every build of one commit the same.
		header := &zip.FileHeader{Name: path, Method: zip.Deflate, Modified: time.Date(1980, 1, 1, 0, 0, 0, 0, time.UTC)}
		header.SetMode(0o644)
		if strings.HasPrefix(path, distribution+".data/scripts/") {
			header.SetMode(0o755)
		}
		entry, err := writer.CreateHeader(header)
		if err != nil {
			return err
		}
		_, err = entry.Write(content)
		return err
	}

	var records [][]string
	err := fs.WalkDir(files, ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		content, err := fs.ReadFile(files, path)
		if err != nil {
			return err
		}
		hash := sha256.Sum256(content)
		digest := "sha256=" + base64.RawURLEncoding.EncodeToString(hash[:])
		records = append(records, []string{path, digest, strconv.Itoa(len(content))})
		return add(path, content)
	})
	if err != nil {
		return nil, err
	}

	recordPath := fmt.Sprintf("%s.dist-info/RECORD", distribution)
	var record bytes.Buffer
	if err := csv.NewWriter(&record).WriteAll(append(records, []string{recordPath, "", ""})); err != nil {
		return nil, err
	}
	if err := add(recordPath, record.Bytes()); err != nil {
		return nil, err
	}
	err = writer.Close()
	return wheel.Bytes(), err
}
