package text

import "fmt"

// Stored is [JSON] for a format that has a "version". It refuses a later one
// than newest before it decodes, since that may give a field another type.
func Stored(file string, raw []byte, newest int, v any) error {
	var head struct {
		Version int `json:"version"`
	}
	decoded, err := Exact(file, raw)
	if err == nil {
		err = unmarshal(file, decoded, &head)
	}
	if err != nil {
		return err
	}
	if head.Version > newest {
		return Newer(file, head.Version, newest)
	}
	return JSON(file, raw, v)
}

// Newer is the *FileError for a file that a later release wrote.
func Newer(file string, version, newest int) error {
	return &FileError{File: file, Message: fmt.Sprintf("this is format version %d, and this baton reads up to %d; upgrade baton", version, newest)}
}
