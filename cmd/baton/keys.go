package main

import (
	"cmp"
	"errors"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"baton/bundle/signing"
)

const (
	eventKeyTrusted = "key_trusted"
	eventKeyRevoked = "key_revoked"
)

func newKeys(a *app) *cobra.Command {
	cmd := group("keys", "Make signing keys, and say whose signatures the project trusts",
		newKeysGenerate(a), newKeysList(a), newKeysTrust(a), newKeysRevoke(a))
	cmd.Example = "  baton keys generate release\n  baton keys trust release.pub"
	return cmd
}

func (a *app) keyring() signing.Keyring { return signing.Keyring{Workspace: a.workspace(), Dir: a.dir} }

func newKeysGenerate(a *app) *cobra.Command {
	return &cobra.Command{
		Use:   "generate [NAME]",
		Short: "Make a key pair in your own configuration folder, outside the project",
		Long: `The private key is encrypted in cosign's format, with a password from BATON_KEY_PASSWORD,
COSIGN_PASSWORD or a prompt. With no NAME, the key is called default.`,
		Example: "  baton keys generate release",
		RunE: func(_ *cobra.Command, args []string) error {
			name := append(args, signing.DefaultName)[0]
			if err := signing.CheckName(name); err != nil {
				return exitWith(exitBadInput, err)
			}
			pair, err := signing.Generate(a.workspace(), name, a.keyPassword)
			if err != nil {
				return err
			}
			return a.out.Print(pair, func(p *page) {
				p.Linef("Made the key %s", pair.PublicKey)
				p.Linef("Private key: %s", pair.PrivateFile)
				p.Linef("Public key: %s", pair.PublicFile)
				p.Linef("Next: in each project that should accept its signatures, run baton keys trust with the public key")
			})
		},
	}
}

func newKeysList(a *app) *cobra.Command {
	return &cobra.Command{
		Use:     "list",
		Short:   "List your keys, and those that are trusted or revoked here",
		Example: "  baton keys list",
		RunE: func(cmd *cobra.Command, _ []string) error {
			keys, err := a.keyring().List(cmd.Context())
			if err != nil {
				return err
			}
			return a.out.Print(keys, func(p *page) {
				if len(keys) == 0 {
					p.Linef("No keys. Make one with baton keys generate, or trust one with baton keys trust KEY.pub.")
					return
				}
				rows := [][]string{{"NAME", "ID", "STATUS", "YOUR KEY", "MAY SIGN", "REASON"}}
				for _, k := range keys {
					scope := "-"
					if k.Status == "trusted" {
						scope = k.Scope.String()
					}
					rows = append(rows, []string{cmp.Or(k.Name, "-"), signing.ShortID(k.ID), k.Status, cmp.Or(k.PublicFile, "-"), scope, k.Reason})
				}
				p.Table("", rows)
			})
		},
	}
}

func newKeysTrust(a *app) *cobra.Command {
	var name string
	var uses []string
	cmd := &cobra.Command{
		Use:   "trust KEY",
		Short: "Add a public key to the project's .claude/trust.json",
		Long: `KEY is the name of a key of yours, a file or a KMS reference. With no --use, it may sign anything.
A USE is pack, evidence, checkpoint, approval, verdict or verdict:AGENT.`,
		Example: "  baton keys trust release.pub --name platform-team --use pack\n  baton keys trust auditor --use verdict:auditor",
		RunE: func(cmd *cobra.Command, args []string) error {
			ctx, ws := cmd.Context(), a.workspace()
			key, err := a.keyring().Public(ctx, args[0])
			if err != nil {
				return err
			}
			if key.Scope, err = signing.ParseScope(uses); err != nil {
				return badInput("--use: %w", err)
			}
			key.Name = cmp.Or(name, key.Name)
			listed := signing.Listed{Name: key.Name, ID: key.ID, Status: "trusted", Scope: key.Scope}
			added, err := signing.AddTrusted(ctx, ws, key, func() error { return a.logChange(ctx, ws, eventKeyTrusted, listed) })
			if err != nil {
				return err
			}
			defer a.noteDrift(ws)
			return a.out.Print(listed, func(p *page) {
				if added {
					p.Linef("Trusted the key %s. Commit .claude/trust.json.", key)
					p.Linef("It may sign: %s", key.Scope)
				} else {
					p.Linef("The key %s is already trusted.", signing.ShortID(key.ID))
				}
			})
		},
	}
	cmd.Flags().StringVar(&name, "name", "", "call the key `NAME` (default its file's name)")
	cmd.Flags().StringSliceVar(&uses, "use", nil, "trust it only for `USE` (repeatable)")
	return cmd
}

func newKeysRevoke(a *app) *cobra.Command {
	var reason string
	var user bool
	cmd := &cobra.Command{
		Use:     "revoke KEY",
		Short:   "Void all that a key has signed; its packs stop loading at once",
		Long:    `KEY is a key's name, its id or its file.`,
		Example: "  baton keys revoke release --reason 'the laptop was lost'",
		RunE: func(cmd *cobra.Command, args []string) error {
			ctx, ws := cmd.Context(), a.workspace()
			name, id, err := a.keyring().Identify(ctx, args[0])
			if err != nil {
				return err
			}
			inProject := ws.Git || ws.InUse()
			result := struct {
				signing.Revocation
				Scope string `json:"scope"`
			}{signing.Revocation{ID: id, Name: name, Reason: reason, At: a.now().UTC().Truncate(time.Second)}, "project"}
			where := "in this project. Commit .claude/trust.json"
			if user = user || !inProject; user {
				result.Scope, where = "user", "for you, in every project"
			}
			added, err := signing.Revoke(ctx, ws, result.Revocation, user)
			if err != nil {
				return err
			}
			// A revocation only tightens, so a log that cannot be written does not hold it up.
			if added && inProject {
				if err := a.logChange(ctx, ws, eventKeyRevoked, result); err != nil {
					return fmt.Errorf("the key is revoked, but that could not be logged: %w", errors.Unwrap(err))
				}
			}
			defer a.noteDrift(ws)
			return a.out.Print(result, func(p *page) {
				p.Linef("Revoked the key %s %s.", signing.PublicKey{Name: name, ID: id}, where)
			})
		},
	}
	cmd.Flags().StringVar(&reason, "reason", "", "the `TEXT` that says why; each refusal shows it")
	cmd.Flags().BoolVar(&user, "user", false, "revoke it in your own configuration, which holds in every project")
	return cmd
}
