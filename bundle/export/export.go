// Package export takes an audit log elsewhere: to an OpenTelemetry collector
// with [NewCollector] and [Collector.Send], or to a spreadsheet with [CSV].
//
// How far a collector has got is kept in <log>.exports/<digest of its address>.json:
//
//	{"version": 1, "endpoint": "https://collector.example.com/v1/logs", "entries": 212, "bookmark": "sha256:…"}
//
// The bookmark is the digest of the last line that the collector answered for.
package export

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"os"
	"path/filepath"
	"time"

	"baton/engine/audit"
	"baton/engine/hint"
	"baton/engine/text"
	"baton/engine/workspace"
)

// What a [Collector] starts with.
const (
	DefaultBatchSize = 512
	DefaultRetries   = 5
)

const (
	cursorVersion = 1
	// batchBytes ends a batch early, well short of what collectors refuse.
	batchBytes = 1 << 20
)

// Origin tells one machine's and project's entries from the others' at a collector.
type Origin struct{ Host, Project string }

// Sent is what one run did.
type Sent struct {
	Endpoint string `json:"endpoint"`
	// Entries were accepted, and Rejected were not; OTLP forbids sending those again.
	Entries  int64 `json:"sent"`
	Rejected int64 `json:"rejected"`
	// Earlier counts the entries that earlier runs sent.
	Earlier int64 `json:"sent_earlier"`
	// Unreadable counts the torn or damaged lines that were passed over.
	Unreadable int64 `json:"unreadable_lines"`
}

type cursor struct {
	Version  int    `json:"version"`
	Endpoint string `json:"endpoint"`
	Entries  int64  `json:"entries"`
	Bookmark string `json:"bookmark"`
}

// Send sends the entries that the collector has not had yet, or with fromStart
// all of them. It saves its place after each batch, so that a run which is
// stopped repeats one batch at most. With an error, Sent says how far it got.
func (c *Collector) Send(ctx context.Context, log audit.Log, fromStart bool, now func() time.Time) (Sent, error) {
	address := sha256.Sum256([]byte(c.String() + "?" + c.url.RawQuery))
	s := &sending{Collector: c, now: now, sent: Sent{Endpoint: c.String()}, at: cursor{Version: cursorVersion, Endpoint: c.String()}}
	s.file = filepath.Join(log.Path()+".exports", fmt.Sprintf("%x.json", address[:12]))
	// With no log and no earlier run, there is no cause to make a folder.
	if latest, err := log.Last(1, audit.Filter{}); err != nil || len(latest.Records) == 0 && !workspace.Exists(s.file) {
		return s.sent, err
	}
	unlock, err := workspace.Lock(ctx, s.file+".lock")
	if err != nil {
		return s.sent, err
	}
	defer unlock()
	if !fromStart {
		if err := s.resume(); err != nil {
			return s.sent, placeLost(err)
		}
	}
	err = s.all(ctx, log)
	if errors.Is(err, audit.ErrNoBookmark) {
		err = placeLost(fmt.Errorf("the log no longer holds the last entry that was sent to %s: it was cut, replaced or deleted", c))
	}
	return s.sent, err
}

// placeLost is the error when it is not known where an earlier run stopped.
func placeLost(err error) error {
	return hint.With(err, "check the log with baton compliance verify; --from-start then sends all of it again")
}

// sending is one run.
type sending struct {
	*Collector
	now  func() time.Time
	file string
	at   cursor
	sent Sent
}

func (s *sending) resume() error {
	raw, err := os.ReadFile(s.file)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err == nil {
		err = text.Stored(s.file, raw, cursorVersion, &s.at)
	}
	s.sent.Earlier = s.at.Entries
	return err
}

func (s *sending) all(ctx context.Context, log audit.Log) error {
	var batch []audit.Record
	size := 0
	for record, err := range log.RecordsAfter(s.at.Bookmark) {
		if err != nil {
			return err
		}
		if record.Unreadable {
			s.sent.Unreadable++
			continue
		}
		if batch, size = append(batch, record), size+len(record.Raw); len(batch) >= s.BatchSize || size >= batchBytes {
			if err := s.batch(ctx, batch); err != nil {
				return err
			}
			batch, size = batch[:0], 0
		}
	}
	return s.batch(ctx, batch)
}

// batch sends some records, by halves if the collector finds them too large.
func (s *sending) batch(ctx context.Context, records []audit.Record) error {
	if len(records) == 0 {
		return nil
	}
	answer, err := s.post(ctx, newRequest(s.resource, records, s.now()))
	if failed, ok := errors.AsType[refusal](err); ok && failed.status == http.StatusRequestEntityTooLarge && len(records) > 1 {
		if err := s.batch(ctx, records[:len(records)/2]); err != nil {
			return err
		}
		return s.batch(ctx, records[len(records)/2:])
	}
	if err != nil {
		return err
	}
	count := int64(len(records))
	rejected, _ := answer.PartialSuccess.Rejected.Int64() // absent is none
	rejected = min(max(rejected, 0), count)
	if why := text.Clip(answer.PartialSuccess.Message, 300); rejected > 0 {
		s.notify(fmt.Sprintf("the collector rejected %d of entries %d to %d: %q", rejected, s.at.Entries+1, s.at.Entries+count, why))
	} else if why != "" {
		s.notify(fmt.Sprintf("the collector warns: %q", why))
	}
	s.sent.Entries, s.sent.Rejected = s.sent.Entries+count-rejected, s.sent.Rejected+rejected
	s.at.Entries, s.at.Bookmark = s.at.Entries+count, records[count-1].Bookmark()
	return workspace.WriteJSON(s.file, s.at)
}
