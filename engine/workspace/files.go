package workspace

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"
	"sync"
	"time"

	"baton/engine/hint"
)

// MaxFileSize is the largest file that [Files] reads.
const MaxFileSize = 16 << 20

// settle is how long after a change a file may change again and keep its
// stamp. The coarsest clock of a common file system ticks every two seconds.
const settle = 2 * time.Second

// Files reads files and remembers them, the missing ones too, so that whoever
// built something from them can ask whether it still holds. The zero value is
// ready, and it is safe for concurrent use.
type Files struct {
	mu   sync.Mutex
	seen []*sighting
	// last holds the latest of each file's and folder's sightings.
	last map[subject]*sighting
}

// A subject is a path, read as a file or as a folder.
type subject struct {
	path   string
	folder bool
}

// A sighting is one reading of a file or a folder.
type sighting struct {
	subject
	stamp stamp
	// settled is set once the stamp is old enough to vouch for the content.
	settled bool
	content string
	failure error
	// parsed is what [Parsed] made of the content.
	parsed any
}

// Read returns a file's bytes.
func (f *Files) Read(path string) ([]byte, error) {
	s := f.watch(subject{path, false})
	return []byte(s.content), s.failure
}

// Parsed returns what parse makes of a file's bytes, or of the failure to read it. It
// calls parse again only if the file has changed, so callers share the result.
func Parsed[T any](f *Files, path string, parse func(raw []byte, err error) (T, error)) (T, error) {
	s := f.watch(subject{path, false})
	f.mu.Lock()
	once, ok := s.parsed.(func() (T, error))
	if !ok {
		once = sync.OnceValues(func() (T, error) { return parse([]byte(s.content), s.failure) })
		s.parsed = once
	}
	f.mu.Unlock()
	return once()
}

// List returns the sorted names in a folder, with "/" after those of folders.
// A folder that does not exist is empty.
func (f *Files) List(dir string) ([]string, error) {
	s := f.watch(subject{dir, true})
	content, err := s.content, s.failure
	if errors.Is(err, fs.ErrNotExist) || err == nil && content == "" {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	return strings.Split(content, "\x00"), nil
}

// Fresh reports whether all that was read would read the same now.
func (f *Files) Fresh() bool {
	f.mu.Lock()
	defer f.mu.Unlock()
	return !slices.ContainsFunc(f.seen, (*sighting).changed)
}

// watch adds a sighting only if it would differ from the last, since Fresh pays for each.
func (f *Files) watch(what subject) *sighting {
	f.mu.Lock()
	defer f.mu.Unlock()
	s := f.last[what]
	if s == nil || s.changed() {
		if f.last == nil {
			f.last = map[subject]*sighting{}
		}
		s = look(what)
		f.last[what], f.seen = s, append(f.seen, s)
	}
	return s
}

// look takes the stamp before the content, so a change between the two is seen next time.
func look(what subject) *sighting {
	now := time.Now()
	s := &sighting{subject: what, stamp: stampOf(what.path)}
	s.settled = now.Sub(time.Unix(0, s.stamp.changed)) > settle
	if what.folder {
		s.content, s.failure = readFolder(what.path)
	} else {
		s.content, s.failure = readFile(what.path)
	}
	return s
}

func (s *sighting) changed() bool {
	if s.settled && stampOf(s.path) == s.stamp {
		return false
	}
	again := look(s.subject)
	if again.content != s.content || fmt.Sprint(again.failure) != fmt.Sprint(s.failure) {
		return true
	}
	s.stamp, s.settled = again.stamp, again.settled
	return false
}

func readFile(path string) (string, error) {
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return "", err
	case !info.Mode().IsRegular():
		return "", hint.With(fmt.Errorf("%s is not a regular file", path), "baton needs a file there, not a folder, a pipe or a device")
	case info.Size() > MaxFileSize:
		return "", fmt.Errorf("%s is over the limit of %d MiB", path, MaxFileSize>>20)
	}
	raw, err := os.ReadFile(path)
	return string(raw), err
}

func readFolder(dir string) (string, error) {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return "", err
	}
	names := make([]string, len(entries))
	for i, entry := range entries {
		names[i] = entry.Name()
		if entry.Type().IsRegular() {
			continue
		}
		if info, err := os.Stat(dir + string(os.PathSeparator) + entry.Name()); err == nil && info.IsDir() {
			names[i] += "/"
		}
	}
	return strings.Join(names, "\x00"), nil
}

// A stamp changes whenever its file does. It holds the inode's change time,
// which, unlike the modification time, no program can set.
type stamp struct {
	device, inode uint64
	size, changed int64
}
