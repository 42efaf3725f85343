package main

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"crypto/md5"
	"errors"
	"fmt"
	"io"
	"path"
	"strings"
	"time"
)

const control = `Package: baton
Version: %s
Architecture: %s
Maintainer: %s
Installed-Size: %d
Recommends: git
Section: devel
Priority: optional
Description: policy engine for AI coding agents
 baton decides every tool call of a coding agent before it runs, plans a task
 by its risk, gates the result, and leaves signed evidence. Its rules are
 written in Rego.
`

// writeDeb writes a Debian package as deb(5) defines it: an ar archive of a
// format number, a tar of the control files, and a tar of what is installed.
func writeDeb(out io.Writer, files tree, version, arch, maintainer string, date time.Time) error {
	files = debianLayout(files)
	var sums bytes.Buffer
	kibibytes := 0
	for _, name := range files.names() {
		fmt.Fprintf(&sums, "%x  usr/%s\n", md5.Sum(files[name]), name) // for dpkg --verify
		kibibytes += (len(files[name]) + 1023) / 1024
	}
	about := tree{"control": fmt.Appendf(nil, control, debianVersion(version), arch, maintainer, kibibytes), "md5sums": sums.Bytes()}
	var head, data bytes.Buffer
	err := errors.Join(writeTar(&head, about, ".", nil, date), writeTar(&data, files, "./usr", foldersOf(files), date))
	member := func(name string, body []byte) string {
		return fmt.Sprintf("%-16s%-12d0     0     100644  %-10d`\n%s%s", name, date.Unix(), len(body), body, "\n"[:len(body)%2])
	}
	_, writeErr := fmt.Fprint(out, "!<arch>\n", member("debian-binary", []byte("2.0\n")), member("control.tar.gz", head.Bytes()), member("data.tar.gz", data.Bytes()))
	return errors.Join(err, writeErr)
}

// foldersOf returns an entry for each folder, parents first: dpkg makes none by itself.
func foldersOf(files tree) (headers []tar.Header) {
	folders := tree{"./": nil, "./usr/": nil}
	for name := range files {
		for dir := path.Dir(name); dir != "."; dir = path.Dir(dir) {
			folders["./usr/"+dir+"/"] = nil
		}
	}
	for _, name := range folders.names() {
		headers = append(headers, tar.Header{Typeflag: tar.TypeDir, Name: name, Mode: 0o755})
	}
	return headers
}

// debianVersion spells a version so that dpkg, too, sorts a pre-release before its release.
func debianVersion(version string) string {
	return strings.ReplaceAll(strings.Replace(version, "-", "~", 1), "-", ".")
}

// debianLayout moves files to where Debian looks for them.
func debianLayout(files tree) tree {
	moved := tree{"share/lintian/overrides/baton": []byte("# Go programs without cgo are static.\nbaton: statically-linked-binary\n")}
	for name, data := range files {
		switch {
		case strings.HasPrefix(name, "share/man/"):
			name, data = name+".gz", gzipped(data)
		case name == noticesFile:
			name = docFolder + "/copyright"
		}
		moved[strings.Replace(name, "zsh/site-functions", "zsh/vendor-completions", 1)] = data
	}
	return moved
}

func gzipped(data []byte) []byte {
	var out bytes.Buffer
	w, _ := gzip.NewWriterLevel(&out, gzip.BestCompression) // the level is valid, and a buffer takes every write
	_, _ = w.Write(data)
	_ = w.Close()
	return out.Bytes()
}
