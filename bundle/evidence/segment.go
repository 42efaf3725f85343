package evidence

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"baton/engine/audit"
	"baton/engine/hint"
)

// chain is chain.json. It says where the segment's entries stand in the log,
// and nothing of the entries between them but how many they are.
type chain struct {
	// Log is the whole log's length and head when the bundle was made.
	Log     audit.Head `json:"log"`
	Entries int64      `json:"entries"`
	// Spans are the stretches of the log that the segment holds, in order.
	Spans []span `json:"spans"`
	// Links is the SHA-256 of each entry's prev_hash and entry_hash, each followed by a newline.
	Links string `json:"links_sha256"`
}

// span is the numbers of a first and a last entry.
type span [2]int64

func (c *chain) add(place int64) {
	if c.Entries++; len(c.Spans) > 0 && c.Spans[len(c.Spans)-1][1] == place-1 {
		c.Spans[len(c.Spans)-1][1] = place
	} else {
		c.Spans = append(c.Spans, span{place, place})
	}
}

// places yields each entry's number in the log, and whether it comes right after the one before.
func (c *chain) places(yield func(place int64, adjacent bool) bool) {
	for _, s := range c.Spans {
		for place := s[0]; place <= s[1]; place++ {
			if !yield(place, place > s[0]) {
				return
			}
		}
	}
}

// sound reports whether the spans are in order and apart, lie in the log, and add up.
func (c *chain) sound() bool {
	count, end := int64(0), int64(-1)
	for _, s := range c.Spans {
		if s[0] <= end || s[0]-1 == end || s[1] < s[0] || s[1] > c.Log.Entries {
			return false
		}
		count, end = count+s[1]-s[0]+1, s[1]
	}
	return count == c.Entries && count > 0
}

// cutSegment copies the entries that pick wants from an intact log to w. It
// returns their places and the hash of the last.
func cutSegment(ctx context.Context, log audit.Log, w io.Writer, pick func(*audit.Entry) bool) (c chain, anchor string, err error) {
	report, err := log.Verify(ctx)
	if err != nil {
		return c, "", err
	}
	if report.Fault != nil {
		return c, "", hint.With(fmt.Errorf("the audit log's chain is broken, so it is no evidence: %w", report.Fault),
			"baton compliance verify says more; restore the log from a backup")
	}
	c.Log = report.Head
	links, read := sha256.New(), audit.Head{}
	for record, err := range log.Records() {
		if err := errors.Join(err, ctx.Err()); err != nil {
			return c, "", err
		}
		if read.Entries == c.Log.Entries {
			break // what was logged since has not been verified
		}
		if record.Unreadable {
			continue
		}
		if read = (audit.Head{Entries: read.Entries + 1, Hash: record.Hash}); !pick(&record.Entry) {
			continue
		}
		seal, err := audit.SealOf(record.Raw)
		if err == nil {
			_, err = w.Write(append(record.Raw, '\n'))
		}
		if err != nil {
			return c, "", err
		}
		c.add(read.Entries)
		link(links, seal)
		anchor = seal.Hash
	}
	if c.Log.Entries > 0 && read != c.Log {
		return c, "", errors.New("the audit log was rewritten while it was being read")
	}
	c.Links = fmt.Sprintf("%x", links.Sum(nil))
	return c, anchor, nil
}

func link(links io.Writer, seal audit.Seal) {
	_, _ = io.WriteString(links, seal.Prev+"\n"+seal.Hash+"\n")
}

// maxFaults bounds the bad lines that are named in one segment.
const maxFaults = 50

// segment is what one reading of a segment shows.
type segment struct {
	lines []line
	// faults are those of single lines. With maxFaults of them, the rest was not read.
	faults        []string
	links, anchor string
	// rulings and specs are what the entries record of runs and of specs.
	rulings []ruling
	specs   specAnswers
	// runID is that of the last run to start, and ending the status that it ended in.
	runID, ending string
	// tasks and rego count baton's entries by what they name.
	tasks map[string]int
	rego  regoCounts
}

type line struct {
	// seq is 0 for an entry that does not state its place.
	seq int64
	// follows is set if its prev_hash is the hash of the line before, or either line is bad.
	follows bool
}

func readSegment(r io.Reader) (*segment, error) {
	s, links, unsure := &segment{specs: specAnswers{}, tasks: map[string]int{}, rego: regoCounts{}}, sha256.New(), true
	err := audit.Seals(r, func(raw []byte, seal audit.Seal, fault error) bool {
		if fault != nil && len(s.lines) == 0 && seal.Prev == "" && isNote(raw) {
			fault, seal = nil, audit.Seal{}
		}
		s.lines = append(s.lines, line{seal.Seq, unsure || fault != nil || seal.Prev == s.anchor})
		if unsure = fault != nil; unsure {
			s.faults = append(s.faults, fmt.Sprintf("line %d: %v", len(s.lines), fault))
		} else {
			s.addRulings(raw)
			s.count(seal)
		}
		link(links, seal)
		s.anchor = seal.Hash
		return len(s.faults) < maxFaults
	})
	s.links = fmt.Sprintf("%x", links.Sum(nil))
	return s, err
}

func (s *segment) count(seal audit.Seal) {
	if seal.Seq > 0 {
		s.tasks[seal.TaskID]++
	}
	if seal.RegoDigest != "" {
		s.rego[seal.RegoDigest]++
	}
}

// isNote reports whether a line is what agent-baton writes for a task with no entries.
func isNote(raw []byte) bool {
	var note struct {
		Text json.RawMessage `json:"_baton_note"`
	}
	return bytes.Contains(raw, []byte(`"_baton_note"`)) && json.Unmarshal(raw, &note) == nil && note.Text != nil
}

// misplaced says how the lines differ from what c lists. Past the first line
// that is out of place, all would be, so it names only that one.
func (s *segment) misplaced(c *chain) (faults []string) {
	at := 0
	for place, adjacent := range c.places {
		if at == len(s.lines) {
			break
		}
		l := s.lines[at]
		if at++; l.seq != 0 && l.seq != place {
			faults = append(faults, fmt.Sprintf("line %d: it is entry %d of the log, where entry %d belongs: an entry was removed, added or moved", at, l.seq, place))
			break
		} else if adjacent && !l.follows {
			faults = append(faults, fmt.Sprintf("line %d: prev_hash mismatch: an entry before this one was removed, added, moved or rewritten", at))
			break
		}
	}
	switch count := int64(len(s.lines)); {
	case len(s.faults) == maxFaults:
	case count < c.Entries && faults == nil:
		faults = append(faults, fmt.Sprintf("it has %d of its %d entries: the rest were removed, or its tail was cut off", count, c.Entries))
	case count != c.Entries:
		faults = append(faults, fmt.Sprintf("it has %d entries, and %s lists %d", count, chainFile, c.Entries))
	case s.links != c.Links && faults == nil && s.faults == nil:
		faults = append(faults, "its hashes are not those that "+chainFile+" records: an entry was moved or rewritten")
	case c.Spans[len(c.Spans)-1][1] == c.Log.Entries && c.Log.Hash != s.anchor && faults == nil && s.faults == nil:
		faults = append(faults, "its last entry is the log's last, and is not the head that "+chainFile+" records")
	}
	return faults
}
