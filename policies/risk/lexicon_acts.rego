package baton.lexicon

# Kinds of danger, each as a thing that matters (`words`) and what is done to it (`near`).
# Neither half is a signal alone, so a new synonym for one half serves with every word of the other.

_security_acts := [
	# A safeguard is taken away.
	{"words": _safeguards, "near": _weakening, "reach": 6, "unless": _inconsequential},
	# Who may do a thing is widened or narrowed.
	{
		"words": {`access, rights, privileges, clearance`},
		"near": {`
			give, grant, gain, lose, remove, take away, cut off, request, temporary, read-only, unrestricted, shared
		`},
		"reach": 4,
		"unless": (_inconsequential | {`
			quick, easy, easier, early, random, array, camera, microphone, offline, keyboard, screen reader, menu,
			memory, concurrent
		`}),
	},
	{
		"words": (_outsiders | _insiders),
		"shape": concat("", [
			`(?i)\b(should(n['’]t| not| never)|must(n['’]t| not| never)|may not) (be (able|allowed) to )?`,
			`((see|view|open|get) (other|any|all|each|who|what|the \w+ of)|read|edit|change|delete|approve|download|export|`,
			`reach|access|know)\b|`,
			`\b(can|able to) \w+ .{0,50}\b(through|via|using|by calling|by hitting) (the |our |an? )?(\w+ )?(api|url|endpoint)|`,
			`\b(limit|restrict|confine|reserve|scope)\w* .{0,50}\bto (the |their |its )?(\w+ )?(member|staff|owner)|`,
			`\b(see|view|open|read|edit|access)\w* (\w+ ){0,4}only (for|their|those|what|if|when)\b|`,
			`\bonly (see|view|open|read|edit|access)\b|\b(hid|conceal|withh)\w+ .{0,40}\bfrom (every|any|all)\w* (but|except)`,
		]),
		"unless": _inconsequential,
	},
	# Someone who was shut out is not.
	{
		"words": {`
			suspended, banned, blocked, deactivated, disabled account, removed, fired, terminated, former, who left,
			who quit, cancelled, lapsed, revoked
		`},
		"shape": `(?i)\b(can|could|able to|allowed to)( \w+)? still\b|\bstill (can|ha(s|ve)|able)\b`,
		"unless": _inconsequential,
	},
	{
		"words": {`admin, administrator, owner, moderator, root`},
		"shape": concat("", [
			`(?i)\b(make|made|makes|making|become\w*|as|assume) (\w+ ){0,5}(an? )?(admin|administrator|owner|moderator|root)s?`,
			`( by default| automatically| on| of| in| when|\W*$)`,
		]),
		"unless": (_inconsequential | {`i want, node, tree, element, folder, directory, square, label`}),
	},
	{
		"words": {`
			whoever, anyone, anybody, everybody, everyone, the public, the world, stranger, unknown caller
		`},
		"near": {`
			expose, leak, reveal, disclose, with the link, with the url, who asks, asks, who knows, who guesses,
			has the link
		`},
		"reach": 8,
		"unless": _inconsequential,
	},
	# One party's things reach another.
	{
		"words": _parties,
		"shape": concat("", [
			`(?i)\b(one|a|an) (\w+ ){1,9}(from|of|to|for) (another|a different|the wrong)( one)?\W*$|`,
			`\b(another|other|different|wrong|previous|else)( \w+)?(['’]s|s['’]) \w|`,
			`\b(in|into|to) (the wrong|a different|someone else['’]s) (org|tenant|account|workspace|compan|customer|client)`,
		]),
		"unless": (_inconsequential | {`
			cursor, typing, presence, avatar, online, mention, follow, like, react
		`}),
	},
	# One person acts as another, or proves less of who they are.
	{
		"words": {`
			as any user, as any customer, as the customer, as that user, as someone else, as somebody else,
			on their behalf, pretend to be, pose as, take over their, take over someone, who they are, who they say,
			who sent, really them, really from, digit code, texted code, emailed code, login code, signed in as,
			logged in as, stay logged, keep me signed, remain signed, signed out, logged out, wrong guess, failed guess
		`},
		"unless": (_inconsequential | {`zip, postal, country, product, show`}),
	},
	# What comes from outside is run, or picks the file.
	{
		"words": {`shell command, system command, os command, firmware, native code`},
		"near": {`
			plugin, extension, user-defined, user-provided, user-supplied, uploaded, unsigned, unverified, arbitrary,
			on the host, on our server, their own, from any
		`},
		"reach": 5,
		"unless": (_inconsequential | {`promo, discount, qr, referral, snippet, highlight`}),
	},
	{
		"words": {`accept, allow, take, contain, read, write, download, serve, upload, extract`},
		"shape": `(?i)(^|[\s"'=])(\.\.[/\\])+([\s"']|etc\b|$)|%2e%2e|<script|\bor 1 ?= ?1\b`,
		"unless": (_cosmetic | {`import`}),
	},
	{
		"words": {`input, text, parameter, value, string, field, name`},
		"shape": concat("", [
			`(?i)\b(straight|directly|raw|unescaped|verbatim|as[ -]is|concatenated|interpolated) (in)?to (the |an? |our )?`,
			`(sql|query|shell|command|html|eval|database)`,
		]),
	},
	# What the system keeps to itself gets out.
	{
		"words": {`
			environment variable, env var, connection string, internal url, internal hostname, server path, heap dump,
			core dump, request header, private repo, signing material
		`},
		"near": {`
			expose, leak, reveal, dump, whoever, anyone, public, publicly, visitor, error page, debug page
		`},
		"unless": _inconsequential,
	},
	# Programs and cheats abuse what is open to all.
	{
		"words": {`bot, robot, scraper, spammer, scammer, fraudster, cheater, abuser, troll, fake account`},
		"near": {`
			signup, sign up, register, account, flood, hammer, thousands, hundreds, block, ban, abuse, checkout, guess,
			harvest
		`},
		"unless": (_cosmetic | {`slack, discord, telegram, chat, arm, simulator, dependabot`}),
	},
]

_pii_acts := [
	# Several facts about a person, in one task.
	{"words": _attributes, "near": _attributes, "reach": 5, "unless": (_inconsequential | {`recipe, label`})},
	# Facts about people are gathered, kept or passed on.
	{"words": _intimate, "near": _handling, "reach": 7, "unless": (_inconsequential | {`recipe, pet, plant`})},
	{
		"words": (_people | {`
			shopper, driver, rider, buyer, tenant, worker, staff, people, user, visitor, client
		`}),
		"shape": concat("", [
			`(?i)\w(['’]s|s['’]) (\w+ )?(faces?|voices?|numbers?|phones?|e-?mails?|homes?|locations?|positions?|movements?|`,
			`whereabouts|calls|chats|conversations|private|ids?|documents|earnings|pay|purchases|browsing)\b`,
		]),
		"unless": (_inconsequential | {`cursor, scroll, queue, rank, leaderboard, list view`}),
	},
	{
		"words": {`
			crash report, error report, analytics, telemetry, log, bug report, training data, fine-tuning
		`},
		"near": {`
			user entered, keystroke, form content, form value, message content, message body, conversation, transcript,
			real customer, real user, customer message, had typed, was typed, user typed, they typed, user type,
			customer names
		`},
		"unless": (_inconsequential | {`file, function, class, event, metric, field`}),
	},
	# People are watched.
	{
		"words": {`employee, staff, student, pupil, driver, child, shopper, spouse`},
		"near": {`track, monitor, spy, surveil, surveillance, locate, identify, profiling`},
		"reach": 3,
		"unless": (_inconsequential | {`
			progress, service worker, web worker, thread, pool, queue, process, component, node, video
		`}),
	},
]

_regulated_acts := [
	# Money is moved, held or lost.
	{"words": _money, "near": _moving, "reach": 6, "unless": (_inconsequential | {`battery, tutorial, coin`})},
	{
		"words": {`card`},
		"near": {`
			save the, save their, save a, store the, store their, remember the, charge, stolen, pay, payment, checkout,
			debit, prepaid, top up
		`},
		"reach": 3,
		"unless": (_inconsequential | {`
			board, deck, kanban, trello, component, layout, order of, position, draft
		`}),
	},
	# The record of what happened is cut short or changed.
	{
		"words": {`
			siem, access log, security log, change history, who changed, who did, who accessed, paper trail,
			closed quarter, closed year, closed month, signed contract, signed document, issued invoice,
			official record, the books
		`},
		"near": ((_destroying | _weakening) | {`edit, amend, alter, rewrite, backdate, back-date, reopen`}),
		"unless": _inconsequential,
	},
	# People's records are destroyed.
	{
		"words": {`account, customer, user, member, tenant, subscriber, profile, organization`},
		"shape": concat("", [
			`(?i)\b(wip|purg|eras|delet|destroy|remov|clos|prun)\w* (out )?`,
			`(all|every|inactive|dormant|old|stale|unused|churned)`,
			` (the |of the |\w+ )?(account|customer|user|member|tenant|subscriber|profile|organi[sz]ation)s?`,
			`( (that|who|which|with|after|older|from|and|in)\b|\W*$)`,
		]),
		"unless": _inconsequential,
	},
	# A program decides something grave about a person.
	{
		"words": {`
			loan, mortgage, applicant, benefit, eligibility, dose, dosage, triage, credit limit, expense claim
		`},
		"near": {`
			decline, reject, deny, approve, score, rank, decide, automatically, calculate, calculator, calculation,
			round
		`},
		"reach": 5,
		"unless": (_inconsequential | {`jwt, recipe, coffee`}),
	},
]

_infrastructure_acts := [
	# What customers are using is changed, or has stopped.
	{
		"words": {`
			fail over, fail back, standby, hotfix, hot fix, switch over, cut over, to live, to the live, on the live,
			over the live, from the live, against the live, live database, live db, live data, live traffic,
			real traffic, down for everyone, all regions, every region, take offline, taken offline, primary region,
			primary database, promote the replica, page the, paged
		`},
		"unless": (_inconsequential | {`
			preview, stream, chat, battery, screen, sleep, map, result, list, view, camera, video
		`}),
	},
	{
		"words": (_machines | {`broker, gateway, nas, appliance`}),
		"near": {`
			run out, ran out, exhaust, file descriptor, under load, fall over, falls over, keep dying, keep crashing,
			saturate, fill up, filling up, power off, wipe, reimage, shrink, downsize, consolidate, drain, terminate,
			firmware, rack, is full
		`},
		"reach": 5,
		"unless": (_inconsequential | {`
			dev server, language server, state machine, class, dialog, width, screen, react, vue, meeting, video, list,
			name
		`}),
	},
	# The way back from a loss is put at stake.
	{
		"words": {`backup, snapshot, archive, replica, bucket, volume, log`},
		"near": {`wipe, purge, destroy, stop taking, older than`},
		"reach": 5,
		"unless": (_inconsequential | {`audio, slider, editor, note, workout, console, debug, local, draft`}),
	},
]

# Nothing that is done there reaches real people, money or machines.
_inconsequential := _cosmetic | {`
	unit test, snapshot test, mock, fixture, storybook, readme, docs, docstring, documentation, tutorial, changelog,
	lint, linter, compiler, game, player, enemy, npc, puzzle, simulator, chart, widget, button, banner, layout, theme,
	user story, demo
`}

_safeguards := {`
	verification, approval, approve, second signature, countersign, manual review, safeguard, safety check,
	security check, ownership check, origin check, id check, signature check, checking who, checking whether they,
	lockout, paywall, sandboxing, spending limit, transfer limit, daily limit, moderation, interlock, kill switch,
	expiry check, must sign off, tenant isolation, process isolation, security challenge, write protection,
	deletion protection, the sandbox for, rate limiting
`}

_weakening := {`
	skip, bypass, disable, turn off, switch off, remove, drop, get rid of, do away with, relax, loosen, lift, waive,
	without, no longer, stop, never, override, optional, suspend, ignore, exempt, their own, raise
`}

_destroying := {`wipe, purge, erase, delete, destroy, truncate, prune, discard, overwrite, clear`}

_insiders := {`
	member, staff, employee, manager, agent, contractor, vendor, supplier, partner, teacher, student, nurse, driver,
	seller, tenant, client, customer, account, admin, editor, reviewer, auditor, volunteer, temp, trainee, user, people
`}

_parties := {`
	client, customer, tenant, company, organization, org, account, user, member, school, clinic, shop, merchant, seller,
	household, family, person, employee, student, workspace
`}

_attributes := {`
	surname, last name, full name, address, postcode, zip code, birth, birthday, gender, nationality, religion,
	pregnancy, allergy, medicine, disability, illness, income, occupation, phone, voter
`}

_intimate := {`
	health questionnaire, health form, health survey, medicine, illness, sickness, injury, diagnosis, pregnancy,
	disability, therapy, counselling, counseling, addiction, sexuality, religion, ethnic, immigration, conviction,
	earnings, trip history, purchase history, viewing history, call history, travel history, private message,
	direct message, cctv, face scan, voice sample, voice recording, gps position, gps track, id card, voter,
	mailing list, customer list, face match, face photo
`}

_handling := {`
	collect, gather, ask, capture, record, store, save, keep, retain, upload, import, export, download, send, share,
	sell, forward, hand over, sync, copy, publish, match, merge, analyze, train, scan, add a, add an
`}

_money := {`
	money, funds, cash, wallet, gift card, store credit, account credit, balance, refund, payout, pay out, payment,
	wages, commission, royalty, reimbursement, expense claim, bank, wire, withdrawal, deposit, donation, instalment,
	installment
`}

_moving := {`
	send, move, transfer, redeem, issue, withdraw, credit, debit, charge, collect, freeze, reverse, give back, lose,
	lost, missing, free, negative, twice, double, wrong, limit, approve, automatically, retry, daily, weekly, seller,
	supplier, top up
`}
