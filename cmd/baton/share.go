//go:build share

package main

import (
	"bytes"
	"errors"
	"log"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/cobra/doc"
	"github.com/spf13/pflag"

	"baton/engine/release"
)

// With the tag "share", this program only writes baton's man pages and shell
// completions into the folder that it is given, laid out as under /usr/share.
// The tag keeps cobra/doc, whose start-up every hook would pay for, out of baton.
func init() {
	root := newRoot(&app{out: &printer{stdout: os.Stdout, stderr: os.Stderr}})
	if err := errors.Join(writeCompletions(root, os.Args[1]), writeManPages(root, os.Args[1])); err != nil {
		log.Fatal(err)
	}
	os.Exit(0)
}

func writeCompletions(root *cobra.Command, share string) error {
	var bash, zsh, fish, powershell bytes.Buffer
	return errors.Join(
		root.GenBashCompletionV2(&bash, true), writeShared(share, "bash-completion/completions/baton", &bash),
		root.GenZshCompletion(&zsh), writeShared(share, "zsh/site-functions/_baton", &zsh),
		root.GenFishCompletion(&fish, true), writeShared(share, "fish/vendor_completions.d/baton.fish", &fish),
		root.GenPowerShellCompletionWithDesc(&powershell), writeShared(share, "baton/baton.ps1", &powershell),
	)
}

func writeShared(share, name string, content *bytes.Buffer) error {
	path := filepath.Join(share, name)
	return errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, content.Bytes(), 0o644))
}

func writeManPages(root *cobra.Command, share string) error {
	// baton-hook is a program of its own, whose page has the name of the group "baton hook".
	hook, _, err := root.Find([]string{"hook"})
	if err != nil {
		return err
	}
	hook.Long += "\n\nThe program baton-hook takes the arguments and input of baton policy-check, " +
		"baton comply-record and baton hook guard, and gives the same answers faster. The hooks that baton init installs run it."
	return writeManPage(root, share)
}

// minusSigns keeps a hyphen one that can be searched for and pasted into a shell.
var minusSigns = strings.NewReplacer(`\\`, `\\`, `\-`, `\-`, `-`, `\-`)

func writeManPage(cmd *cobra.Command, share string) error {
	cmd.Use, cmd.Short, cmd.Long = asMarkdown(cmd.Use), asMarkdown(cmd.Short), asMarkdown(cmd.Short+".\n\n"+cmd.Long)
	cmd.LocalFlags().VisitAll(func(flag *pflag.Flag) {
		_, usage := pflag.UnquoteUsage(flag)
		flag.Usage = asMarkdown(usage)
	})
	cmd.DisableAutoGenTag = true
	date := release.Current().Date()
	var page strings.Builder
	err := doc.GenMan(cmd, &doc.GenManHeader{Date: &date, Source: "baton", Manual: "baton manual"}, &page)
	if err == nil {
		name := "man/man1/" + strings.ReplaceAll(cmd.CommandPath(), " ", "-") + ".1"
		err = writeShared(share, name, bytes.NewBufferString(minusSigns.Replace(page.String())))
	}
	for _, child := range cmd.Commands() {
		if child.IsAvailableCommand() {
			err = errors.Join(err, writeManPage(child, share))
		}
	}
	return err
}

var (
	markup   = regexp.MustCompile("[\\\\`*_<>\\[\\]#|]")
	indented = regexp.MustCompile(`(?m)(^[ \t].*(\n|$))+`)
)

// asMarkdown keeps help text as it reads, because cobra/doc takes it for Markdown. Indented lines keep their layout.
func asMarkdown(text string) string {
	var out strings.Builder
	blocks := indented.FindAllString(text, -1)
	for i, prose := range indented.Split(text, -1) {
		out.WriteString(markup.ReplaceAllString(prose, `\$0`))
		if i < len(blocks) {
			out.WriteString("\n```\n" + strings.TrimSuffix(blocks[i], "\n") + "\n```\n\n")
		}
	}
	return out.String()
}
