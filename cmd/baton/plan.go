package main

import (
	"cmp"
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"baton/engine/plan"
	"baton/engine/plan/planner"
	"baton/engine/workspace"
)

// planFlags holds the flags of plan and goal.
type planFlags struct {
	planner.Request
	project, importFile, spec                string
	dryRun, save, explain, verbose, template bool
	files                                    trailingFlag
}

func newPlan(a *app) *cobra.Command {
	var f planFlags
	cmd := &cobra.Command{
		Use:   "plan [TASK]",
		Short: "Show a task's phases, where it will break, what it will cost, and why",
		Long: `It needs a TASK, unless --import or --spec gives one. Nothing is kept without --save.
It exits 1 if the plan has a defect that blocks it.`,
		Example: `  baton plan "Add rate limits to the API" --dry-run
  baton plan "Store the order's currency" --files db/migrations/ shop/order.go --save --explain
  baton plan --import plan.json --save`,
		Args: f.checkArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if f.template {
				return a.out.PrintJSON(planTemplate)
			}
			return f.run(cmd.Context(), a)
		},
	}
	f.declare(cmd)
	flags := cmd.Flags()
	flags.BoolVar(&f.save, "save", false, "save the plan in .claude/team-context, for baton execute")
	flags.StringVar(&f.Goal, "goal", "", "a `CONDITION` that must hold before the run ends")
	flags.StringVar(&f.importFile, "import", "", "read the plan from `FILE`, in baton's or agent-baton's format")
	flags.StringVar(&f.spec, "spec", "", "plan the text of `SPEC`; a HIGH or CRITICAL one must be approved")
	flags.BoolVar(&f.template, "template", false, "print a plan to fill in and import")
	exclusive(cmd, "dry-run", "save")
	return cmd
}

// declare adds the flags that plan and goal share.
func (f *planFlags) declare(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.BoolVar(&f.dryRun, "dry-run", false, "print a compact preview, and write nothing")
	flags.BoolVar(&f.explain, "explain", false, "write the reasons to .claude/team-context/explanation.md; with --dry-run, print them")
	flags.BoolVar(&f.verbose, "verbose", false, "print the whole plan, also when saving")
	f.files.declare(cmd, "files", "the `PATHS` that the task touches, with spaces or commas between them")
	flags.StringVar(&f.Type, "task-type", "", "the task's `TYPE`, such as new-feature, bug-fix, migration, refactor, test or audit")
	flags.StringVar(&f.Complexity, "complexity", "", "the task's `COMPLEXITY`: light, medium or heavy")
	flags.StringSliceVar(&f.Agents, "agents", nil, "use `AGENT`, beside those that the risk requires (repeatable)")
	flags.StringVar(&f.Model, "model", "", "the `MODEL` of every step")
	flags.StringVar(&f.project, "project", "", "work on the project in `FOLDER`, not this one")
	flags.StringVar(&f.GateScope, "gate-scope", "full", "the gates' `SCOPE`: full, focused (the tests of the task's files) or smoke (the build)")
	flags.StringArrayVar(&f.Knowledge, "knowledge", nil, "attach `FILE` to every step (repeatable)")
	flags.StringArrayVar(&f.KnowledgePacks, "knowledge-pack", nil, "attach the folder .claude/knowledge/`NAME` (repeatable)")
	flags.IntVar(&f.MaxAmendCycles, "max-amend-cycles", plan.DefaultAmendCycles, "let an unmet goal extend the plan up to `N` times")
	declareLackedPlanFlags(cmd)
}

// checkArgs sorts the arguments into the task and its files, and checks the flags against each other.
func (f *planFlags) checkArgs(cmd *cobra.Command, args []string) error {
	if err := refuseLackedPlanFlags(cmd); err != nil {
		return err
	}
	if cmd.Flags().Changed("goal") && strings.TrimSpace(f.Goal) == "" {
		return badInput("--goal needs a condition")
	}
	needsTask := f.importFile == "" && !cmd.Flags().Changed("spec") && !f.template
	own, files := f.files.split(args, needsTask)
	if err := oneText(cmd, own); err != nil {
		return err
	}
	if f.Task, f.Files = strings.Join(own, ""), files; len(own) == 0 && needsTask {
		return withExample(cmd, "", errors.New("baton plan needs TASK, --import or --spec"))
	}
	if cmd.Flags().Changed("spec") && (f.spec == "" || f.Task != "" || f.importFile != "") {
		return badInput("--spec takes a spec's id, and that spec's text is the whole task")
	}
	return nil
}

func (f *planFlags) run(ctx context.Context, a *app) error {
	// Files are named from the project that is planned for; what is read, from where the user stands.
	for i, file := range f.Knowledge {
		f.Knowledge[i] = a.abs(file)
	}
	if f.importFile != "" {
		f.importFile = a.abs(f.importFile)
	}
	if f.project != "" {
		if err := a.checkProject(f.project); err != nil {
			return err
		}
		a.dir = a.abs(f.project)
	}
	for i, file := range f.Files {
		if f.Files[i] = a.abs(file); strings.HasSuffix(file, "/") {
			f.Files[i] += "/"
		}
	}
	e, err := a.engine(ctx)
	if err != nil {
		return err
	}
	if f.Now = a.now(); a.env.On("BATON_OTEL_ENABLED") {
		f.Trace = planner.NewTrace(a.now)
		defer f.exportTrace(a, e.Workspace())
	}
	if f.spec != "" {
		return f.planSpec(ctx, a, e)
	}
	result, err := a.makePlan(ctx, e, f.Request, f.importFile)
	if err != nil {
		return err
	}
	return f.deliver(ctx, a, e, result)
}

// planError gives the planner's refusals their exit codes and hints.
func (a *app) planError(err error) error {
	if _, ok := errors.AsType[*planner.InputError](err); ok {
		return exitWith(exitBadInput, err)
	}
	blocked, ok := errors.AsType[*planner.BlockedError](err)
	if !ok {
		return err
	}
	if a.out.json {
		err = errors.Join(err, a.out.PrintJSON(blockedPlan{Blocked: true, Defects: blocked.Defects}))
	}
	return withHint(err, "nothing was changed; mend the defects in the file, or with baton plan-edit --add-phase NAME --add-agent AGENT")
}

// exportTrace appends the spans to their file. A dry run leaves the project alone, and prints them on stderr.
func (f *planFlags) exportTrace(a *app, ws *workspace.Workspace) {
	path := a.abs(cmp.Or(a.env["BATON_OTEL_PATH"], ws.State("otel-spans.jsonl")))
	if f.dryRun && (a.env["BATON_OTEL_PATH"] == "" || !filepath.IsAbs(ws.Rel(workspace.Resolve(path)))) {
		_ = f.Trace.Export(a.out.stderr) // there is nowhere else to report it
		return
	}
	_ = os.MkdirAll(filepath.Dir(path), 0o755) // opening the file reports it
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o644)
	if err == nil {
		err = errors.Join(f.Trace.Export(file), file.Close())
	}
	if err != nil {
		a.out.Warnf("the spans were not written: %v", err)
	}
}
