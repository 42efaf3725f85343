package pack

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"strings"

	"baton/engine/workspace"
)

// A site is one pack's place in a project, held under the project's lock.
type site struct {
	ws        *workspace.Workspace
	name, dir string
	close     func()
	lock      *lockFile
	pin       Pin
	// pinned and present say whether the lock file and the disk have the pack.
	pinned, present bool
	// files is what is on disk, and unread why not all of it could be read.
	files  tree
	unread error
}

func (in *Installer) open(ctx context.Context, name string) (s *site, err error) {
	ws := in.Workspace
	s = &site{ws: ws, name: name, dir: Dir(ws, name)}
	if s.close, err = workspace.Lock(ctx, ws.State("packs.lock")); err != nil {
		return nil, err
	}
	if s.lock, err = readLock(new(workspace.Files), ws); err != nil {
		s.close()
		return nil, err
	}
	s.pin, s.pinned = s.lock.Packs[name]
	s.present = workspace.Exists(s.dir)
	s.files, s.unread = readTree(new(workspace.Files), s.dir)
	return s, nil
}

func (s *site) version() string {
	if s.pinned {
		return s.pin.Version
	}
	info, _ := checkInfo(s.name, s.files)
	return info.Version
}

func (s *site) matches(want sums) bool { return s.unread == nil && want.changes(s.files.sums()) == "" }

// holds reports whether the disk and the lock file are already as pin says.
func (s *site) holds(pin Pin) bool {
	if len(pin.Waived) == 0 {
		pin.Waived = nil
	}
	return reflect.DeepEqual(s.pin, pin) && s.matches(pin.Files)
}

// localWork says what is on disk that neither the lock file nor incoming could bring back.
func (s *site) localWork(incoming tree) string {
	switch {
	case s.unread != nil:
		return s.unread.Error()
	case len(s.files) == 0 || s.matches(incoming.sums()):
		return ""
	case !s.pinned:
		return "it was written here, not installed"
	}
	return sums(s.pin.Files).changes(s.files.sums())
}

// hasHidden reports whether the folder has hidden files, which no bundle brings.
func (s *site) hasHidden() (found bool) {
	_ = filepath.WalkDir(s.dir, func(_ string, entry fs.DirEntry, err error) error {
		found = found || err == nil && strings.HasPrefix(entry.Name(), ".")
		return nil
	})
	return found
}

func (s *site) backUp() (string, error) {
	folder := s.ws.State("pack-backups")
	if err := os.MkdirAll(folder, 0o755); err != nil {
		return "", err
	}
	backup, err := os.MkdirTemp(folder, s.name+"-")
	if err == nil {
		err = os.CopyFS(backup, os.DirFS(s.dir))
	}
	if err != nil {
		return "", fmt.Errorf("keeping a copy of %s: %w", s.ws.Rel(s.dir), err)
	}
	return s.ws.Rel(backup), nil
}

// replace writes the new folder out of sight and renames it into place, so the
// pack is never there in part. If a step fails, those before it are undone.
func (s *site) replace(files tree, pin *Pin) error {
	if err := os.MkdirAll(filepath.Dir(s.dir), 0o755); err != nil {
		return err
	}
	stage, err := os.MkdirTemp(filepath.Dir(s.dir), ".install-")
	if err != nil {
		return err
	}
	fresh, old := filepath.Join(stage, "new"), filepath.Join(stage, "old")
	var moves [][2]string
	if s.present {
		moves = append(moves, [2]string{s.dir, old})
	}
	if files != nil {
		moves = append(moves, [2]string{fresh, s.dir})
	}
	done := 0
	for err = files.write(fresh); err == nil && done < len(moves); {
		if err = os.Rename(moves[done][0], moves[done][1]); err == nil {
			done++
		}
	}
	if err == nil {
		err = s.setPin(pin)
	}
	for ; err != nil && done > 0; done-- {
		if undo := os.Rename(moves[done-1][1], moves[done-1][0]); undo != nil {
			return errors.Join(err, fmt.Errorf("the pack as it was is in %s: %w", old, undo))
		}
	}
	return errors.Join(err, os.RemoveAll(stage))
}

func (s *site) setPin(pin *Pin) error {
	if pin != nil {
		s.lock.Packs[s.name] = *pin
	} else if s.pinned {
		delete(s.lock.Packs, s.name)
	} else {
		return nil
	}
	return workspace.WriteJSON(lockPath(s.ws), s.lock)
}
