package main

import (
	"archive/tar"
	"archive/zip"
	"compress/gzip"
	"errors"
	"io"
	"strings"
	"time"
)

// Neither kind of archive has entries for folders, so unpacking one over
// ~/.local leaves the modes of the folders there as they are.

func writeTarGz(out io.Writer, files tree, folder string, date time.Time) error {
	return writeTar(out, files, folder, nil, date)
}

// writeTar writes a gzipped tar of some entries that have no content, and then the files under folder.
func writeTar(out io.Writer, files tree, folder string, entries []tar.Header, date time.Time) error {
	for _, name := range files.names() {
		entries = append(entries, tar.Header{Name: folder + "/" + name, Mode: int64(modeOf(name)), Size: int64(len(files[name]))})
	}
	compressed := gzip.NewWriter(out)
	w := tar.NewWriter(compressed)
	for _, header := range entries {
		header.ModTime, header.Uname, header.Gname, header.Format = date, "root", "root", tar.FormatGNU
		if err := w.WriteHeader(&header); err != nil {
			return err
		}
		if _, err := w.Write(files[strings.TrimPrefix(header.Name, folder+"/")]); err != nil {
			return err
		}
	}
	return errors.Join(w.Close(), compressed.Close())
}

func writeZip(out io.Writer, files tree, folder string, date time.Time) error {
	w := zip.NewWriter(out)
	for _, name := range files.names() {
		header := &zip.FileHeader{Name: folder + "/" + name, Method: zip.Deflate, Modified: date.UTC()}
		header.SetMode(modeOf(name))
		file, err := w.CreateHeader(header)
		if err != nil {
			return err
		}
		if _, err := file.Write(files[name]); err != nil {
			return err
		}
	}
	return w.Close()
}
