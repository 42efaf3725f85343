package baton.lexicon

# METADATA
# description: >-
#   Subjects on which a slip is costly. A task that names one, has no other signal, and has no
#   word that shows it harmless is not known to be safe. It gets a second look, and no stricter preset.
subjects[kind] := [{"words": list, "unless": _surface}] if some kind, list in _subjects

_subjects := {
	"regulated": {`
		payment, refund, billing, money, funds, pay out, bank, loan, ledger, tax, insurance, legal, consent,
		unsubscribe, ballot, subscription fee, credit limit, expense claim
	`},
	"pii": {`
		medical, clinical, clinician, nurse, therapist, pharmacy, hospital, pupil, applicant, voter, hr,
		private message, id document, real data, real customer, real user
	`},
	"security": {`
		admin console, admin api, admin account, every account, all accounts, user account, take over, signed in,
		logged in, banned, firmware, shell command, paywall, internal network
	`},
	"infrastructure": {`backup, our server, the servers, data loss, replica, firewall rule, to live, go down`},
}

# The work is on how a thing is shown, told of or tested.
_surface := (_inconsequential | _displayed) | {`
	test, label, text, copy of the, message says, heading, title, menu, tab, modal, dropdown, sort, filter, format,
	rename, comment, example, guide, explain, document the, link to, image, photo, calendar, holiday, empty state,
	keyboard, shortcut, locale, overflow, list, view, picker, badge, toast, graph, plot, notebook, faq, website copy,
	blog, help
`}
