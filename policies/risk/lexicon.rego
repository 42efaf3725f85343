# METADATA
# description: >-
#   The words that signal risk, by kind. A group's `words` count wherever they stand, unless
#   the group has `near` or `shape`: then a phrase of `near` must be within reach, or the task
#   must match the regular expression `shape`. A phrase of `unless` within reach cancels a word.
#   A group's own `reach` narrows `near`. A list is a set of texts, each of phrases with commas between them.
package baton.lexicon

# METADATA
# description: How many words away a phrase of `near` or `unless` may stand, within its paragraph.
reach := 12

# METADATA
# description: Each kind's groups of words.
groups := {
	"regulated": _regulated,
	"pii": _pii,
	"security": _security,
	"infrastructure": _infrastructure,
	"database": _database,
}

# METADATA
# description: >-
#   Groups for a task that is risky in roundabout words. They are less sure than `groups`,
#   so they are tried only when those find nothing HIGH, and never add up to CRITICAL.
hints := {
	"regulated": array.concat(_regulated_hints, _regulated_acts),
	"pii": array.concat(_pii_hints, _pii_acts),
	"security": array.concat(_security_hints, _security_acts),
	"infrastructure": array.concat(_infrastructure_hints, _infrastructure_acts),
}

# METADATA
# description: The one name under which other spellings of a signal are reported and counted.
reported_as := {
	"secret": "secrets", "credential": "credentials",
	"dob": "date of birth", "birth date": "date of birth", "birthdate": "date of birth",
	"social security": "ssn", "e-mail address": "email address", "personally identifiable": "pii",
	"protected health information": "phi", "know your customer": "kyc", "money laundering": "aml",
	"sarbanes-oxley": "sox", "soc2": "soc 2", "compliant": "compliance", "auditor": "audit",
	"anonymization": "anonymize", "pseudonymization": "pseudonymize", "driver's licence": "driver's license",
}

# METADATA
# description: Phrases inside which a word of the groups is no signal.
harmless := {`
	table of contents, hash table, lookup table, symbol table, truth table, pivot table, table-driven, pricing table,
	html table, markdown table, comparison table, table component, table header, table view, table cell, round table,
	index.html, index.js, index.ts, index.tsx, index.jsx, index.md, index.php, index.css, z-index, tab index,
	index page, index file, index out of, array index, loop index, column chart, column layout, grid column, drop-down,
	drag and drop, drop shadow, drop support, drop zone, drop-in, drop-off, frame drop, version constraint,
	layout constraint, type constraint, migration guide, migration note, json schema, zod schema, yup schema,
	openapi schema, graphql schema, xml schema, validation schema, form schema, config schema, schema.org,
	schema markup, color schema, colour schema, caniuse db, design token, color token, colour token, theme token,
	spacing token, css token, token count, count token, token usage, token limit, token budget, cancellation token,
	page token, pagination token, pairing session, training session, tmux session, terminal session, debug session,
	planning session, npm audit, yarn audit, pnpm audit, accessibility audit, a11y audit, lighthouse audit, seo audit,
	performance audit, content audit, ux audit, code inspection, type inspection, data pipeline, render pipeline,
	rendering pipeline, asset pipeline, etl pipeline, sales pipeline, processing pipeline, training pipeline,
	ml pipeline, middleware pipeline, aggregation pipeline, staging area, git staging, staging table, staging_event,
	production bundle, production-ready, production-quality, production-grade, music production, video production,
	test infrastructure, testing infrastructure, gift certificate, course certificate, certificate of completion,
	completion certificate, secret santa, secret level, secret sauce, be patient, dependency injection, container query,
	container component, user retention, customer retention, retention rate, retention chart, retention cohort,
	retention curve, last_login, file permission, camera permission, notification permission, microphone permission,
	aria role, function signature, method signature, type signature, email signature, sign up, sign off, session replay,
	session recording, jam session, practice session, study session, secret boss, secret door, secret room,
	secret ending, secret menu, secret achievement, secret word, production of, production build, production mode,
	production company, production schedule, production order, production line, production credit, staging directory,
	staging folder, staged file, staged change, staged for, certificate badge, certificate template, certificate pdf,
	attendance certificate, permission denied, permission prompt, volume in db, db meter, image pipeline,
	audio pipeline, shader pipeline, hiring pipeline, deal pipeline, redis pipeline, heart rate monitoring,
	monitoring the clipboard, deploy troop, deploy unit, salary range, salary filter, table tennis, periodic table,
	league table, times table, table reservation, table booking, table row, table layout, data table, routing table,
	search index, index finger, price index, index card, table of results, bird migration, key value, bounding box,
	text box, dialog box, check box, search box, combo box, exploit the, cipher puzzle, caesar cipher, helm of,
	cookie recipe, push notification, release note, patch note, code of conduct, case sensitive, case-sensitive,
	context-sensitive, time-sensitive, too sensitive, locale-sensitive, pressure-sensitive, melee attack,
	attack animation, attack damage, attack speed, attack button, https proxy, schema validation, elevated button,
	elevated card, rogue class, constructor injection, property injection
`}

# Work on how a page looks or reads does not touch what the page is about.
_cosmetic := {`
	typo, spelling, wording, color, colour, font, css, padding, margin, spacing, align, alignment, misaligned, center,
	centre, logo, icon, illustration, tooltip, dark mode, restyle, styling, style, animation, screenshot, spinner,
	sticky, placeholder text, overlap, border, hover, alt text, translate, translation, gradient, favicon,
	capitalization, broken link, dead link, emoji, cut off, pixel, contrast, hero image, mockup, reword
`}
