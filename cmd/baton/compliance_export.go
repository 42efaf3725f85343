package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"baton/bundle/export"
	"baton/engine/audit"
	"baton/engine/hint"
)

type exportFlags struct {
	log, format, endpoint, out string
	batchSize, retries         uint16
	fromStart                  bool
	filter                     audit.Filter
}

func newComplianceExport(a *app) *cobra.Command {
	var f exportFlags
	cmd := &cobra.Command{
		Use:   "export",
		Short: "Send the audit log to an OpenTelemetry collector, or write it as CSV",
		Long: `It sends OTLP/HTTP logs, from where the last export to that collector stopped. The standard
OTEL_EXPORTER_OTLP_* variables give its address, headers and certificates; there is no default.
With --format csv or --out, it writes CSV that a spreadsheet cannot run as formulas.`,
		Example: "  baton compliance export --endpoint https://collector.example.com:4318\n  baton compliance export --format csv --since 30d --out audit.csv",
		RunE: func(cmd *cobra.Command, _ []string) error {
			format := f.format
			if format == "" && f.out != "" {
				format = "csv"
			}
			format = cmp.Or(format, "otlp")
			others := map[string][]string{
				"otlp": {"out", "since", "until", "task-id"},
				"csv":  {"endpoint", "batch-size", "retries", "from-start"},
			}[format]
			for _, flag := range others {
				if cmd.Flags().Changed(flag) {
					return badInput("--%s does not go with --format %s", flag, format)
				}
			}
			if err := a.checkLog(f.log); err != nil {
				return err
			}
			if format == "csv" {
				return a.exportCSV(cmd.Context(), f)
			}
			return a.exportOTLP(cmd.Context(), f)
		},
	}
	addLogFlag(cmd, &f.log)
	flags := cmd.Flags()
	addChoice(cmd, &f.format, "format", "export as `FORMAT`", "otlp", "csv")
	flags.StringVar(&f.endpoint, "endpoint", "", "send to `URL`, plus /v1/logs (default $OTEL_EXPORTER_OTLP_ENDPOINT)")
	flags.Uint16Var(&f.batchSize, "batch-size", export.DefaultBatchSize, "send at most `N` entries in one request")
	flags.Uint16Var(&f.retries, "retries", export.DefaultRetries, "try a request again up to `N` times")
	flags.BoolVar(&f.fromStart, "from-start", false, "send every entry, also those that were sent before")
	addOutFlag(cmd, &f.out, "write the CSV to `FILE`, not to stdout")
	flags.StringSliceVar(&f.filter.Tasks, "task-id", nil, "only the entries of `TASK_ID`, in CSV (repeatable)")
	addPeriodFlags(a, cmd, &f.filter)
	return cmd
}

func (a *app) exportOTLP(ctx context.Context, f exportFlags) error {
	if f.batchSize == 0 {
		return badInput("--batch-size must be 1 or more")
	}
	host, _ := os.Hostname() // with none, the attribute is left out
	origin := export.Origin{Host: host, Project: filepath.Base(a.workspace().Main)}
	collector, err := export.NewCollector(f.endpoint, a.env, origin, func(message string) { a.out.Warnf("%s", message) })
	if errors.Is(err, export.ErrNoEndpoint) {
		err = withHint(err, "give --endpoint URL or set OTEL_EXPORTER_OTLP_ENDPOINT; or write a file with --format csv")
	}
	if err != nil {
		return exitWith(exitBadInput, err)
	}
	collector.BatchSize, collector.Retries = int(f.batchSize), int(f.retries)
	sent, err := collector.Send(ctx, a.auditLog(f.log), f.fromStart, a.now)
	a.warnUnreadable(sent.Unreadable)
	if hint.Of(err) != "" {
		return err
	} else if err != nil {
		return withHint(err, "%d entries were sent before that, and the next run goes on from there", sent.Entries)
	}
	err = a.out.Print(sent, func(p *page) {
		if sent.Entries+sent.Rejected == 0 {
			p.Linef("Nothing new to send to %s.", sent.Endpoint)
		} else {
			p.Linef("Sent %s to %s.", counted(sent.Entries, "entry"), sent.Endpoint)
		}
	})
	if err == nil && sent.Rejected > 0 {
		err = withHint(fmt.Errorf("the collector rejected %d entries, which the next run will not send", sent.Rejected), "once the cause is mended, --from-start sends everything again")
	}
	return err
}

func (a *app) exportCSV(ctx context.Context, f exportFlags) error {
	log := a.auditLog(f.log)
	if toStdout(f.out) {
		if a.out.json {
			return withHint(badInput("CSV and --json cannot share stdout"), "give --out FILE")
		}
		done, err := export.CSV(ctx, a.out.stdout, log, f.filter)
		a.warnUnreadable(done.Unreadable)
		return err
	}
	if err := a.spareLog(log, f.out); err != nil {
		return err
	}
	file, err := os.OpenFile(a.abs(f.out), os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o600)
	if err != nil {
		return err
	}
	done, err := export.CSV(ctx, file, log, f.filter)
	if err = errors.Join(err, file.Close()); err != nil {
		return fmt.Errorf("%s is incomplete: %w", f.out, err)
	}
	a.warnUnreadable(done.Unreadable)
	return a.out.Print(done, func(p *page) { p.Linef("Wrote %s -> %s", counted(done.Entries, "entry"), f.out) })
}

func (a *app) warnUnreadable(lines int64) {
	if lines > 0 {
		a.out.Warnf("passed over %s; baton compliance verify says where", counted(lines, "torn or damaged line"))
	}
}
