package integrity

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"path"
	"strings"

	"baton/engine/install"
	"baton/engine/text"
)

// digest returns the digest of a file as it is now, or Absent, or Unreadable and why.
func (s *scope) digest(name string, settings *install.File) (string, error) {
	raw, err := s.files.Read(s.abs(name))
	if absent(err) {
		return Absent, nil
	}
	if err != nil {
		return Unreadable, err
	}
	// baton reads its own files in UTF-16 too, but a client drops one that is saved so.
	dropped := bytes.Contains(raw, []byte{0}) && (settings != nil || !strings.HasPrefix(name, ".claude/"))
	if ext := strings.ToLower(path.Ext(name)); !dropped && (ext == ".json" || ext == ".rego") {
		raw = text.Decode(raw)
	}
	if settings != nil && !dropped {
		var affects bool
		if raw, affects = hookPart(settings, raw); !affects {
			return Absent, nil
		}
	}
	if !bytes.Contains(raw, []byte{0}) {
		raw = bytes.ReplaceAll(raw, []byte("\r\n"), []byte("\n"))
	}
	return fmt.Sprintf("%x", sha256.Sum256(raw)), nil
}
