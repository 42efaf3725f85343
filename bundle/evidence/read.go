package evidence

import (
	"bufio"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"

	"baton/bundle/archive"
)

// contents is a bundle's files, by name. Each was read once, so its digest is of the bytes that are judged.
type contents map[string]*file

type file struct {
	digest string
	// unread says why it has no digest.
	unread error
	// data is kept for the documents that are checked, and segment for a segment.
	data    []byte
	segment *segment
}

var documents = []string{manifestFile, signatureFile, chainFile, aibomFile, gatesFile, verdictsFile, approvalsFile, packsFile, changeFile}

type reader struct {
	ctx   context.Context
	files contents
	// held counts the bytes of the documents.
	held int64
}

// read reads a folder or an archive. It writes nothing.
func read(ctx context.Context, location string) (contents, error) {
	r := &reader{ctx: ctx, files: contents{}}
	info, err := os.Stat(location)
	switch lower := strings.ToLower(location); {
	case errors.Is(err, fs.ErrNotExist):
		return nil, errors.New("it does not exist")
	case err != nil:
	case info.IsDir():
		err = r.folder(os.DirFS(location))
	case info.Mode().IsRegular() && (strings.HasSuffix(lower, archiveSuffix) || strings.HasSuffix(lower, ".tgz")):
		err = r.archive(location)
	default:
		return nil, errors.New("it is neither a directory nor a " + archiveSuffix + " file")
	}
	if errors.Is(err, archive.ErrTooLarge) {
		err = fmt.Errorf("%w: %w, and %d MiB of JSON", archive.ErrTooLarge, errTooLarge, maxDocuments>>20)
	}
	return r.files, err
}

func (r *reader) add(f archive.File) (err error) {
	if err := r.ctx.Err(); err != nil {
		return err
	}
	sum, found := sha256.New(), &file{}
	r.files[f.Name] = found
	in := io.TeeReader(io.LimitReader(f, f.Size), sum)
	switch base := path.Base(f.Name); {
	case base == segmentFile:
		found.segment, err = readSegment(in)
	case slices.Contains(documents, base):
		if r.held += f.Size; r.held > maxDocuments {
			return archive.ErrTooLarge
		}
		found.data, err = io.ReadAll(in)
	}
	if err == nil {
		_, err = io.Copy(io.Discard, in)
	}
	found.digest = fmt.Sprintf("%x", sum.Sum(nil))
	return err
}

func (r *reader) folder(folder fs.FS) error {
	if _, err := fs.Lstat(folder, manifestFile); errors.Is(err, fs.ErrNotExist) {
		return nil // it is no bundle, however large it is
	}
	var size int64
	return fs.WalkDir(folder, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		info, err := entry.Info()
		if err != nil {
			return err
		}
		if size += info.Size(); size > limits.Bytes || len(r.files) >= limits.Files {
			return archive.ErrTooLarge
		}
		if !info.Mode().IsRegular() {
			r.files[name] = &file{unread: errors.New("it is a link or a special file")}
			return nil
		}
		in, err := folder.Open(name)
		if err != nil {
			return err
		}
		return errors.Join(r.add(archive.File{Name: name, Size: info.Size(), Reader: in}), in.Close())
	})
}

// archive reads a tar, and names its files from the folder that has the manifest.
func (r *reader) archive(location string) error {
	in, err := os.Open(location)
	if err != nil {
		return err
	}
	defer in.Close()
	if err := archive.Walk(bufio.NewReader(in), limits, r.add); err != nil || r.files[manifestFile] != nil {
		return err
	}
	roots := slices.DeleteFunc(sortedKeys(r.files), func(name string) bool {
		_, below, _ := strings.Cut(name, "/")
		return below != manifestFile
	})
	if len(roots) > 1 {
		return fmt.Errorf("it holds %d bundles; unpack it, and verify each", len(roots))
	} else if len(roots) == 0 {
		return nil
	}
	all := r.files
	r.files = contents{}
	for name, f := range all {
		inside, ok := strings.CutPrefix(name, path.Dir(roots[0])+"/")
		if !ok {
			inside = "../" + name
		}
		r.files[inside] = f
	}
	return nil
}
