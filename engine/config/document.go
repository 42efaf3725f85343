package config

import (
	"errors"
	"path"
	"strings"

	"baton/engine/text"
)

// The keys that baton reads from a preset's and a pack's JSON files. Rego judges their values.
type (
	presetRule struct {
		Name        any `json:"name"`
		Description any `json:"description"`
		Scope       any `json:"scope"`
		Type        any `json:"rule_type"`
		Pattern     any `json:"pattern"`
		Severity    any `json:"severity"`
	}
	presetKeys struct {
		Name        any          `json:"name"`
		Description any          `json:"description"`
		Rules       []presetRule `json:"rules"`
	}
	packKeys struct {
		presetKeys
		Version any `json:"version"`
		Domain  any `json:"domain"`
		Risk    any `json:"risk_level"`
	}
	signalKeys struct {
		Preset   any `json:"preset_name"`
		Paths    any `json:"path_patterns"`
		Keywords any `json:"keywords"`
	}
	item struct {
		ID          any `json:"id"`
		Description any `json:"description"`
	}
	gateKeys struct {
		Gates []struct {
			item
			Command any `json:"command"`
		} `json:"gates"`
	}
	evidenceKeys struct {
		Artifacts []item `json:"required_artifacts"`
	}
)

// packFiles holds the keys of each file of a pack, by its name without ".json".
var packFiles = map[string]any{
	"pack": packKeys{}, "policy": presetKeys{}, "signals": signalKeys{}, "gates": gateKeys{}, "evidence": evidenceKeys{},
}

// Document is a JSON file that only Rego interprets: a preset, or a file of a pack.
type Document struct {
	// Name is the file's name, without ".json".
	Name string
	// JSON is one object, in UTF-8, on the lines that the file has it. It is nil if the file holds none.
	JSON []byte
}

// ReadPreset reads a preset's file. The keys that baton knows are put in its own
// letter case. Others are the author's, but for a slip of one that is absent:
// that is an error, which comes with the document.
func ReadPreset(file string, raw []byte) (Document, error) {
	return readDocument(file, stem(file), raw, presetKeys{})
}

// ReadPackFile is [ReadPreset] for a pack's JSON file, which its name, in any letter case, tells the keys of.
func ReadPackFile(file string, raw []byte) (Document, error) {
	name := stem(file)
	shape, known := packFiles[strings.ToLower(name)]
	if known {
		name = strings.ToLower(name)
	}
	return readDocument(file, name, raw, shape)
}

func stem(file string) string { return strings.TrimSuffix(path.Base(file), path.Ext(file)) }

func readDocument(file, name string, raw []byte, shape any) (Document, error) {
	if err := text.JSON(file, raw, new(struct{})); err != nil {
		return Document{Name: name}, err
	}
	keys, err := text.Keys(file, raw, shape)
	if err != nil {
		return Document{Name: name}, err
	}
	doc := Document{Name: name, JSON: text.Unmarked(raw)}
	var slips []error
	for _, key := range keys {
		switch written := doc.JSON[key.Offset+1:]; {
		case key.Known != "" && strings.EqualFold(string(written[:len(key.Known)]), key.Known):
			copy(written, key.Known)
		case key.Meant != "" && !strings.HasPrefix(key.Name, "_"):
			slip := key.Fault(file, raw)
			slip.Message += ` Start a key of your own with "_"`
			slips = append(slips, slip)
		}
	}
	return doc, errors.Join(slips...)
}
