package main

import (
	"fmt"
	"strings"

	"baton/engine/backstop"
)

func drawCheck(p *page, r backstop.Report) {
	colours := map[backstop.Level]func(string) styled{backstop.Error: red, backstop.Review: bold, backstop.Warning: yellow}
	counts := map[backstop.Level]int{}
	for _, f := range r.Findings {
		counts[f.Level]++
		place := f.Place()
		if place != "" {
			place += ": "
		}
		p.Linef("%s%s: %s [%s]", place, colours[f.Level](string(f.Level)), f.Reason, f.Rule)
		if f.Instead != "" && (f.Level != backstop.Review || f.Action == "") {
			p.Linef("    %s", dim(f.Instead))
		}
	}
	for _, x := range r.Excepted {
		p.Linef("%s: %s by %s: %s [%s]", x.Place(), dim("excepted"), x.By, x.Why, x.Rule)
	}
	parts := []string{fmt.Sprintf("%s checked under %s", counted(r.Files, "changed file"), r.Preset)}
	for _, part := range []struct {
		n    int
		text string
	}{
		{counts[backstop.Error], counted(counts[backstop.Error], "error")},
		{counts[backstop.Warning], counted(counts[backstop.Warning], "warning")},
		{counts[backstop.Review], fmt.Sprintf("%d for a person to review", counts[backstop.Review])},
		{r.Outside, fmt.Sprintf("%d outside the project not checked", r.Outside)},
	} {
		if part.n > 0 {
			parts = append(parts, part.text)
		}
	}
	verdict := green("passed")
	if !r.Passed {
		verdict = red("failed")
	}
	p.Linef("%s: %s", verdict, strings.Join(parts, "; "))
}
