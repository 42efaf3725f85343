// Package archive reads gzipped tars that strangers made. It writes nothing to disk.
package archive

import (
	"archive/tar"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"strings"

	"baton/engine/hint"
	"baton/engine/text"
)

// Limits bounds an archive as it is unpacked.
type Limits struct {
	// Bytes covers the files and tar's headers.
	Bytes int64
	Files int
}

// foldersPerFile bounds the entries that are folders.
const foldersPerFile = 10

// ErrTooLarge says that an archive is past its [Limits].
var ErrTooLarge = errors.New("its unpacked size is too large")

// File is an entry. Its name is slash-separated, and stays inside the archive.
type File struct {
	Name       string
	Size       int64
	Executable bool
	io.Reader
}

// Walk calls visit with each file in turn, and takes an error of its for one of
// reading. It refuses links, special files, paths that could escape, a name that
// is there twice, and a size past the limits as soon as a header states it.
func Walk(r io.Reader, limits Limits, visit func(File) error) error {
	zipped, err := gzip.NewReader(r)
	stream := &io.LimitedReader{R: zipped, N: limits.Bytes}
	if err == nil {
		err = walk(tar.NewReader(stream), limits, visit)
	}
	if err == nil {
		_, err = io.Copy(io.Discard, stream) // gzip's checksum comes last
	}
	if stream.N == 0 || errors.Is(err, ErrTooLarge) {
		return ErrTooLarge
	}
	if _, refused := errors.AsType[entryError](err); err == nil || refused {
		return err
	}
	return hint.With(fmt.Errorf("it is not a gzipped tar, or it was altered or cut short: %w", err), "name a bundle's .tar.gz, or get a new copy of it")
}

func walk(in *tar.Reader, limits Limits, visit func(File) error) error {
	seen, size := map[string]bool{}, int64(0)
	for range limits.Files * (1 + foldersPerFile) {
		header, err := in.Next()
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		name, why := entryName(header)
		switch {
		case why != "":
			return entryError{header.Name, why}
		case header.Typeflag == tar.TypeDir:
			continue
		case seen[name]:
			return entryError{name, "is there twice"}
		case header.Size > limits.Bytes-size || len(seen) >= limits.Files:
			return ErrTooLarge
		}
		seen[name], size = true, size+header.Size
		if err := visit(File{Name: name, Size: header.Size, Executable: header.Mode&0o100 != 0, Reader: in}); err != nil {
			return err
		}
	}
	return ErrTooLarge
}

type entryError struct{ name, why string }

func (e entryError) Error() string {
	return fmt.Sprintf("the entry %q %s", text.Clip(e.name, 100), e.why)
}

// maxName is the longest path that a file system takes.
const maxName = 4096

func entryName(header *tar.Header) (name, unfit string) {
	name = strings.TrimSuffix(strings.TrimPrefix(header.Name, "./"), "/")
	switch {
	case header.Typeflag == tar.TypeSymlink || header.Typeflag == tar.TypeLink:
		return "", "is a link, which a bundle may not hold"
	case header.Typeflag != tar.TypeReg && header.Typeflag != tar.TypeDir:
		return "", "is not a regular file"
	case header.Typeflag == tar.TypeDir && name == "":
		return name, ""
	case !fs.ValidPath(name) || strings.ContainsAny(name, `\:`):
		return "", "has a path that could escape the bundle's folder"
	case len(name) > maxName:
		return "", "has a path that is too long"
	}
	return name, ""
}
