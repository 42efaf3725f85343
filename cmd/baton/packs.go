package main

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/spf13/cobra"
	"mvdan.cc/sh/v3/syntax"

	"baton/bundle/pack"
	"baton/bundle/signing"
	"baton/engine/workspace"
)

// packsApp is app for the project that --project names.
type packsApp struct {
	*app
	root string
}

func newPacks(a *app) *cobra.Command {
	p := &packsApp{app: a}
	cmd := group("packs", "Write, test, sign, publish and install assurance packs",
		newPacksInit(p), newPacksValidate(p), newPacksTest(p), newPacksList(p),
		newPacksBuild(p), newPacksSign(p), newPacksVerify(p), newPacksPublish(p),
		newPacksInstall(p), newPacksUpdate(p), newPacksRemove(p))
	cmd.Example = "  baton packs install secure-coding\n  baton packs init payments"
	// Alone it exits 1, as agent-baton's does.
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		return cmp.Or(helpOfGroup(cmd, args), exitWith(exitFailed, nil))
	}
	for _, child := range cmd.Commands() {
		child.Flags().StringVar(&p.root, "project", "", "work on the project in `FOLDER`, not this one")
		child.PreRunE = func(cmd *cobra.Command, _ []string) error {
			if cmd.Name() == "init" {
				return nil // it makes the folder
			}
			return a.checkProject(p.root)
		}
	}
	return cmd
}

func (p *packsApp) workspace() *workspace.Workspace {
	root := workspace.Resolve(p.abs(p.root))
	ws := workspace.Find(root, p.env)
	if p.root != "" && ws.Root != root {
		ws.Root, ws.Main = root, root
	}
	return ws
}

// folder returns the folder of a pack that is given by its name or by a path.
func (p *packsApp) folder(typed string) string {
	if strings.ContainsAny(typed, `/\`) || typed == "." || typed == ".." {
		return p.abs(typed)
	}
	return pack.Dir(p.workspace(), typed)
}

// chosen returns the packs that were typed, or else all of the project's.
func (p *packsApp) chosen(args []string) ([]string, error) {
	if len(args) > 0 {
		return args, nil
	}
	return pack.Names(p.workspace())
}

// sole returns the one argument that was typed, or else the project's only pack.
func (p *packsApp) sole(cmd *cobra.Command, args []string) (string, error) {
	names, err := p.chosen(args)
	switch {
	case err != nil:
		return "", err
	case len(names) == 0:
		return "", withHint(badInput("this project has no pack to %s", cmd.Name()), "name one, or start one with baton packs init NAME")
	case len(names) > 1:
		return "", withHint(badInput("this project has several packs: %s", strings.Join(names, ", ")), "name one: %s PACK", cmd.CommandPath())
	}
	return names[0], nil
}

// shellWord returns a name or a path as it must be typed in a command that baton suggests.
func shellWord(s string) string {
	quoted, _ := syntax.Quote(s, syntax.LangBash) // only a null byte fails, and no path or argument has one
	return quoted
}

func newPacksInit(a *packsApp) *cobra.Command {
	return &cobra.Command{
		Use:     "init NAME",
		Short:   "Start a pack, with a working rule and its tests",
		Example: "  baton packs init payments",
		RunE: func(_ *cobra.Command, args []string) error {
			ws, name := a.workspace(), args[0]
			if err := pack.CheckNewName(name); err != nil {
				return exitWith(exitBadInput, err)
			}
			files, err := pack.Init(ws, name)
			if err != nil {
				return err
			}
			defer a.noteDrift(ws)
			result := struct {
				Name  string   `json:"name"`
				Dir   string   `json:"dir"`
				Files []string `json:"files"`
			}{name, ws.Rel(pack.Dir(ws, name)), files}
			return a.out.Print(result, func(p *page) {
				p.Linef("Created the pack %s in %s. Two files hold an example to replace:", name, result.Dir)
				p.Table("  ", [][]string{{"guard.rego", "the rules, in force here from now on"}, {"cases.json", "calls, and what the rules must make of them"}})
				p.Linef("The others can stay as they are.")
				p.Linef("Next: edit those two, then run baton packs test %s", name)
			})
		},
	}
}

func newPacksList(a *packsApp) *cobra.Command {
	var available bool
	cmd := &cobra.Command{
		Use:     "list",
		Short:   "List the project's packs, with the status, source and signer of each",
		Example: "  baton packs list\n  baton packs list --available",
		RunE: func(*cobra.Command, []string) error {
			list := func() ([]pack.Status, error) { return pack.List(a.workspace()) }
			if available {
				list = pack.Available
			}
			packs, err := list()
			if err != nil {
				return err
			}
			return a.out.Print(packs, func(p *page) { drawPacks(p, packs) })
		},
	}
	cmd.Flags().BoolVar(&available, "available", false, "show the first-party packs that can be installed by name")
	return cmd
}

func drawPacks(p *page, packs []pack.Status) {
	if len(packs) == 0 {
		p.Linef("No packs found. baton packs list --available shows the first-party ones.")
		return
	}
	rows := [][]string{{"NAME", "VERSION", "DOMAIN", "RISK", "DESCRIPTION", "STATUS", "SOURCE", "SIGNER"}}
	for _, s := range packs {
		status := s.Status
		if s.Problem != "" {
			status = "[" + strings.ToUpper(status) + "]"
		}
		if len(s.Waived) > 0 {
			status += fmt.Sprintf(", allowed %s", s.Waived)
		}
		row := []string{s.Name, s.Version, s.Domain, s.RiskLevel, s.Description, status, s.Source, signing.PublicKey{Name: s.Signer, ID: s.SignerID}.String()}
		for i := range row {
			row[i] = cmp.Or(row[i], "-")
		}
		rows = append(rows, row)
	}
	p.Table("", rows)
	for _, s := range packs {
		for line := range strings.Lines(s.Problem) {
			p.Linef("%s %s: %s", red("["+strings.ToUpper(s.Status)+"]"), s.Name, strings.TrimSpace(line))
		}
		if s.Note != "" {
			p.Linef("%s %s", yellow("[NOTE]"), s.Note)
		}
	}
}
