//go:build share

package main

import (
	"bytes"
	"errors"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// With the tag "share", this program only writes baton's man pages and shell
// completions into the folder that it is given, laid out as under /usr/share.
// The pages are roff from the start: cobra/doc takes help for Markdown, and loses its punctuation and the flags' value names.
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
	hook.Long = strings.TrimSpace(hook.Long + "\n\nThe program baton-hook takes the arguments and input of baton policy-check, " +
		"baton comply-record and baton hook guard, and gives the same answers faster. The hooks that baton init installs run it.")
	return writeManPage(root, share)
}

func writeManPage(cmd *cobra.Command, share string) error {
	cmd.InitDefaultHelpFlag()
	name := pageName(cmd)
	var page bytes.Buffer
	fmt.Fprintf(&page, ".TH %s 1 \"\" baton \"baton manual\"\n.nh\n.ad l\n", roff(strings.ToUpper(name)))
	fmt.Fprintf(&page, ".SH NAME\n%s \\- %s\n.SH SYNOPSIS\n%s\n", roff(name), roff(cmd.Short), roff(cmd.UseLine()))
	page.WriteString(".SH DESCRIPTION\n" + paragraphs(cmd.Short+".\n\n"+cmd.Long) + ".SH OPTIONS\n")
	for _, flags := range []*pflag.FlagSet{cmd.LocalFlags(), cmd.InheritedFlags()} {
		for line := range strings.Lines(flags.FlagUsages()) {
			flag, usage, _ := strings.Cut(strings.TrimSpace(line), "  ")
			fmt.Fprintf(&page, ".TP\n\\fB%s\\fR\n%s\n", roff(strings.TrimSuffix(flag, "[=true|false]")), roff(strings.TrimSpace(usage)))
		}
	}
	if cmd.Example != "" {
		page.WriteString(".SH EXAMPLES\n" + paragraphs(cmd.Example))
	}
	var err error
	if cmd.HasAvailableSubCommands() {
		page.WriteString(".SH COMMANDS\n")
	}
	for _, child := range cmd.Commands() {
		if child.IsAvailableCommand() {
			fmt.Fprintf(&page, ".TP\n.BR %s (1)\n%s\n", roff(pageName(child)), roff(child.Short))
			err = errors.Join(err, writeManPage(child, share))
		}
	}
	if cmd.HasParent() {
		fmt.Fprintf(&page, ".SH SEE ALSO\n.BR %s (1)\n", roff(pageName(cmd.Parent())))
	}
	return errors.Join(err, writeShared(share, "man/man1/"+name+".1", &page))
}

func pageName(cmd *cobra.Command) string { return strings.ReplaceAll(cmd.CommandPath(), " ", "-") }

// paragraphs fills help's prose, and keeps the layout of its indented lines.
func paragraphs(text string) string {
	var out strings.Builder
	for line := range strings.SplitSeq(strings.TrimRight(text, "\n"), "\n") {
		switch {
		case line == "":
			out.WriteString(".PP\n")
		case line[0] == ' ':
			out.WriteString(".nf\n" + roff(line) + "\n.fi\n")
		default:
			out.WriteString(roff(line) + "\n")
		}
	}
	return out.String()
}

// roff keeps a line as text, with hyphens and quotes that can be pasted into a shell.
func roff(line string) string {
	line = strings.NewReplacer(`\`, `\e`, `-`, `\-`, `'`, `\(aq`, "`", `\(ga`, `~`, `\(ti`, `^`, `\(ha`, "…", "...").Replace(line)
	if strings.HasPrefix(line, ".") {
		return `\&` + line
	}
	return line
}
