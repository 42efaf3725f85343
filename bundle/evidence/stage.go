package evidence

import (
	"archive/tar"
	"bufio"
	"compress/gzip"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"baton/engine/hint"
	"baton/engine/text"
)

var errTooLarge = fmt.Errorf("a bundle may hold at most %d files and %d MiB", limits.Files, limits.Bytes>>20)

// A stage is a hidden folder beside the bundle's place, so that one rename puts the bundle there.
type stage struct {
	temp, name string
	digests    map[string]string
	// room is what is left of the limit, less some for tar's headers.
	room int64
}

func newStage(dir, name string) (*stage, error) {
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return nil, err
	}
	temp, err := os.MkdirTemp(dir, ".unfinished-")
	return &stage{temp: temp, name: name, digests: map[string]string{}, room: limits.Bytes - 4<<20}, err
}

// discard removes what is left of the stage, and its parent if that is then empty.
func (s *stage) discard() {
	_ = os.RemoveAll(s.temp)
	_ = os.Remove(filepath.Dir(s.temp))
}

func (s *stage) folder() string { return filepath.Join(s.temp, "new") }

// Write counts bytes against the limit.
func (s *stage) Write(p []byte) (int, error) {
	if s.room -= int64(len(p)); s.room < 0 {
		return 0, hint.With(errTooLarge, "bundle the work in shorter periods, with --since and --until")
	}
	return len(p), nil
}

func (s *stage) write(name string, fill func(io.Writer) error) error {
	sum := sha256.New()
	err := create(filepath.Join(s.folder(), name), func(w io.Writer) error { return fill(io.MultiWriter(s, sum, w)) })
	s.digests[name] = fmt.Sprintf("%x", sum.Sum(nil))
	return err
}

func (s *stage) writeBytes(name string, data []byte) error {
	return s.write(name, func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	})
}

func (s *stage) writeJSON(name string, v any) error {
	return s.write(name, func(w io.Writer) error {
		enc := json.NewEncoder(w)
		enc.SetEscapeHTML(false)
		enc.SetIndent("", "  ")
		return enc.Encode(v)
	})
}

// create writes a new file through to the disk.
func create(path string, fill func(io.Writer) error) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o644)
	if err != nil {
		return err
	}
	buffered := bufio.NewWriterSize(file, 64<<10)
	if err = fill(buffered); err == nil {
		err = errors.Join(buffered.Flush(), file.Sync())
	}
	return errors.Join(err, file.Close())
}

func (s *stage) archive(w io.Writer) error {
	zipped := gzip.NewWriter(w)
	out := tar.NewWriter(zipped)
	for _, name := range sortedKeys(s.digests) {
		path := filepath.Join(s.folder(), name)
		info, err := os.Stat(path)
		if err == nil {
			err = out.WriteHeader(&tar.Header{Name: s.name + "/" + name, Mode: 0o644, Size: info.Size(), ModTime: info.ModTime().Truncate(time.Second)})
		}
		if err == nil {
			err = copyFile(out, path)
		}
		if err != nil {
			return err
		}
	}
	return errors.Join(out.Close(), zipped.Close())
}

// publish moves the bundle into place. An earlier bundle's folder goes, also
// for an archive; a folder with anything else in it is kept under a new name.
func (s *stage) publish(asArchive bool) (path, kept string, err error) {
	folder := filepath.Join(filepath.Dir(s.temp), s.name)
	fresh, path := s.folder(), folder
	if asArchive {
		fresh, path = fresh+archiveSuffix, folder+archiveSuffix
		if err := create(fresh, s.archive); err != nil {
			return "", "", err
		}
	}
	if _, err := os.Lstat(folder); errors.Is(err, fs.ErrNotExist) {
		return path, "", os.Rename(fresh, path)
	}
	aside := filepath.Join(s.temp, "old")
	if !onlyBundle(folder) {
		kept = folder + ".kept-" + filepath.Base(s.temp)[len(".unfinished-"):]
		aside = kept
	}
	if err := os.Rename(folder, aside); err != nil {
		return "", "", err
	}
	if err := os.Rename(fresh, path); err != nil {
		return "", "", errors.Join(err, os.Rename(aside, folder))
	}
	return path, kept, nil
}

// onlyBundle reports whether a folder holds nothing but what its manifest lists.
func onlyBundle(folder string) bool {
	var m manifest
	if raw, err := os.ReadFile(filepath.Join(folder, manifestFile)); err == nil && text.JSON(manifestFile, raw, &m) != nil {
		return false
	}
	return fs.WalkDir(os.DirFS(folder), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && name != manifestFile && name != signatureFile && m.Files[name] == "" {
			return fs.ErrExist
		}
		return err
	}) == nil
}
