// Command dist packs what "make dist" has built into a release: an archive for
// each target, a Debian package for each Linux one, and their checksums. It runs
// at the top of the source tree, and is no part of what users install.
//
// The bytes that it writes depend on the files' names and contents and on the
// build's version and date alone.
package main

import (
	"bytes"
	"crypto/sha256"
	"flag"
	"fmt"
	"log"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/mod/semver"

	"baton/engine/release"
)

type packer struct {
	stage, out, maintainer string
	build                  release.Build
	// sums holds the SHA-256 of each file written, by name.
	sums map[string][sha256.Size]byte
}

func main() {
	log.SetFlags(0)
	log.SetPrefix("dist: ")
	p := packer{build: release.Current(), sums: map[string][sha256.Size]byte{}}
	flag.StringVar(&p.stage, "stage", "", "the folder that holds share/ and each OS/ARCH/")
	flag.StringVar(&p.out, "o", "", "the folder to write to")
	flag.StringVar(&p.maintainer, "maintainer", "", "the .deb's maintainer")
	flag.Parse()
	if err := p.run(flag.Args()); err != nil {
		log.Fatal(err)
	}
}

func (p packer) run(targets []string) error {
	if !semver.IsValid("v" + p.build.Version) {
		return fmt.Errorf("the version %q must look like 1.2.3 or 1.2.3-rc.1", p.build.Version)
	}
	if len(targets) == 0 {
		return fmt.Errorf("no target is named; try TARGETS=%s", p.build.Platform)
	}
	if p.build.Dirty {
		log.Print("warning: the source has uncommitted changes, so no one else can build this release again")
	}
	if err := os.MkdirAll(p.out, 0o755); err != nil {
		return err
	}
	for _, target := range targets {
		if err := p.pack(target); err != nil {
			return fmt.Errorf("%s: %w", target, err)
		}
	}
	var list bytes.Buffer
	for _, name := range slices.Sorted(maps.Keys(p.sums)) {
		fmt.Fprintf(&list, "%x  %s\n", p.sums[name], name)
	}
	return p.write("SHA256SUMS", list.Bytes())
}

func (p packer) pack(target string) error {
	system, arch, _ := strings.Cut(target, "/")
	files, err := gather(p.stage, system, arch)
	if err != nil {
		return err
	}
	name := strings.Join([]string{"baton", p.build.Version, system, arch}, "_")
	format, extension := writeTarGz, ".tar.gz"
	if system == "windows" {
		format, extension = writeZip, ".zip"
	}
	var archive bytes.Buffer
	if err := format(&archive, files, name, p.build.Date()); err != nil {
		return err
	}
	if err := p.write(name+extension, archive.Bytes()); err != nil || system != "linux" {
		return err
	}
	var deb bytes.Buffer
	if err := writeDeb(&deb, files, p.build.Version, arch, p.maintainer, p.build.Date()); err != nil {
		return err
	}
	return p.write("baton_"+p.build.Version+"_"+arch+".deb", deb.Bytes())
}

func (p packer) write(name string, data []byte) error {
	p.sums[name] = sha256.Sum256(data)
	fmt.Println(filepath.Join(p.out, name))
	return os.WriteFile(filepath.Join(p.out, name), data, 0o644)
}
