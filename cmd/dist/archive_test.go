package main

import (
	"archive/zip"
	"bytes"
	"io/fs"
	"testing"
	"time"
)

// tests/install unpacks the other formats with tar and dpkg.
func TestAZipIsTheSameInEveryTimeZone(t *testing.T) {
	files := tree{"bin/baton.exe": []byte("program"), "share/baton/baton.ps1": []byte("script")}
	date := time.Date(2026, 3, 4, 5, 6, 8, 0, time.UTC)
	var first, second bytes.Buffer
	if writeZip(&first, files, "top", date) != nil || writeZip(&second, files, "top", date.In(time.FixedZone("", 14*3600))) != nil {
		t.Fatal("not written")
	}
	if !bytes.Equal(first.Bytes(), second.Bytes()) {
		t.Error("the two differ")
	}
	r, err := zip.NewReader(bytes.NewReader(first.Bytes()), int64(first.Len()))
	if err != nil {
		t.Fatal(err)
	}
	for name, want := range files {
		if got, err := fs.ReadFile(r, "top/"+name); !bytes.Equal(got, want) {
			t.Errorf("%s holds %q: %v", name, got, err)
		}
	}
}

func TestDebianVersion(t *testing.T) {
	for version, want := range map[string]string{
		"1.2.3":                            "1.2.3",
		"1.2.3-rc.1":                       "1.2.3~rc.1",
		"1.2.4-0.20260304050607-abc+dirty": "1.2.4~0.20260304050607.abc+dirty",
	} {
		if got := debianVersion(version); got != want {
			t.Errorf("%s gave %s, want %s", version, got, want)
		}
	}
}
