package baton.lexicon

_regulated := [
	{"words": {`
		regulated, regulatory, regulator, reportable, hipaa, hitech, gdpr, ccpa, cpra, lgpd, pipeda, coppa, ferpa, glba,
		sox, sarbanes-oxley, pci, psd2, mifid, finra, fedramp, fisma, itar, gxp, fda, 21 cfr, soc 2, soc2, iso 27001,
		kyc, know your customer, aml, money laundering, ofac, sanctions screening, sanctions list,
		suspicious activity report, audit trail, audit log, audit record, audit event, audit history, audit table,
		legal hold, e-discovery, data residency, data protection, data subject, dsar, dpia, subject access request,
		right to be forgotten, right to erasure, erasure request, cookie consent, consent record, consent management,
		parental consent, breach notification, data breach, clinical trial, adverse event, financial reporting,
		financial statement, general ledger, revenue recognition, tax filing, segregation of duties,
		separation of duties, sarbanes, hitrust, nist 800, cmmc, cjis, nis2, eidas, ai act, digital services act, fatca,
		fcra, ecoa, tcpa, can-spam, casl, popia, pdpa, dpdp, eprivacy, schrems, basel iii, solvency ii, dodd-frank,
		ifrs, gaap, asc 606, hmrc, irs, fincen, fca, osha, faa, part 11, iec 62304, iso 13485, iso 26262, nacha, kyb,
		politically exposed, due diligence, export control, statutory, subpoena, law enforcement, court order,
		litigation hold, chain of custody, business associate agreement, data processing agreement, subprocessor,
		sub-processor, lawful basis, legitimate interest, data portability, data minimization, data sovereignty,
		do not sell, global privacy control, age verification, consent banner, cookie banner, informed consent,
		controlled substance, pharmacovigilance, tax return, vat return, tax report, tax form, tax withholding,
		e-invoicing, 3d secure, strong customer authentication, whistleblower
	`}},
	{
		"words": {`compliance, compliant`},
		"unless": {`
			pep 8, pep8, wcag, a11y, accessibility, rfc, posix, spec, lint, linter, eslint, style guide, html, semver
		`},
	},
	{
		"words": {"retention"},
		"unless": {`
			cohort, churn, funnel, engagement, chart, scroll, focus, memory, dashboard, onboarding, weekly, day 7, d7,
			d30, curve, graph, streak, campaign
		`},
	},
	{
		"words": {`audit, auditor, inspection, certification`},
		"near": {`
			compliance, regulatory, regulator, regulation, gdpr, hipaa, sox, pci, soc, soc2, iso, fda, ferpa, legal,
			financial, finance, tax, external, annual, quarterly, evidence, record, retention, patient, safety,
			aircraft, government, ledger, immutable, tamper, who changed, who accessed, admin action, personal data,
			pii, payment, transaction
		`},
	},
	{
		"words": {`payment, refund, payout, charge, wire transfer`},
		"near": {`
			stripe, paypal, adyen, braintree, gateway, processor, processing, api, webhook, twice, bank, ach, sepa
		`},
		"unless": (_cosmetic | {`test, docs, readme`}),
	},
	{
		"words": {"consent"},
		"near": {`user, customer, visitor, marketing, tracking, withdraw, opt, privacy, store, record`},
		"unless": {`oauth, gdpr`},
	},
	{
		"words": {`regulation`},
		"unless": {`temperature, voltage, speed, game`},
	},
]

_regulated_hints := [
	# What the law, or those who apply it, ask for.
	{
		"words": {`
			law, legally, legal, lawyer, counsel, legislation, directive, mandate, authority, government, federal,
			jurisdiction, inspector, examiner, attestation
		`},
		"near": {`
			require, requirement, must, mandatory, obligation, oblige, comply, demand, say, want, ask, need, keep,
			retain, report, submit, file, deadline, eu, state, year, hold, request
		`},
		"unless": (_cosmetic | {`angular, vue, nginx, preprocessor, compiler, graphql`}),
	},
	{
		"words": {`keep, kept, retain, preserve, archive, store`},
		"shape": `(?i)\b(for|least) (\d+|two|three|five|six|seven|eight|ten) years\b`,
	},
	{
		"words": {`who`},
		"shape": `(?i)\b(record|log|track|trace|history|trail|prove|know)\w*( \w+){0,3} who (\w+ed|made|did|read|saw)\b`,
	},
	{
		"words": {`tamper, tamper-proof, append-only, immutable, write-once, non-repudiation, worm`},
		"near": {`log, record, history, ledger, entry, storage, trail, evidence, evident, invoice`},
	},
	{
		"words": {`audit, auditable, auditability`},
		"near": {`who, every, action, change, access, admin, history, trace, export, prepare, pass, finding`},
		"unless": (_cosmetic | {`
			accessibility, a11y, code, codebase, dependency, bundle, unused, error handling, performance, docs, test
		`}),
	},
	{
		"words": {`eu, european, europe, eea, california, german, germany, uk, canada, china`},
		"near": {`
			resident, citizen, visitor, user, customer, stay, leave, remain, stored, hosted, transfer, opt out, region
		`},
		"unless": (_cosmetic | {`format, locale, currency, timezone`}),
	},
	{
		"words": {`opt-out, opt-in, unsubscribe, opted out, do not track, do not call`},
		"near": {`
			marketing, tracking, tracker, analytics, sms, telemetry, honor, honour, ignore, still, sharing, sale, cookie
		`},
		"unless": _cosmetic,
	},
	# Money that moves, and the books that record it.
	{
		"words": {`
			bill, billed, charge, debit, pay, paid, refund, payout, payment, transfer, withdrawal, deposit
		`},
		"near": {`
			twice, double, duplicate, incorrect amount, too much, wrong amount, wrong account, wrong customer,
			wrong card, after cancel, after cancelling, never arrive
		`},
		"reach": 7,
		"unless": (_cosmetic | {`battery, file, click`}),
	},
	{
		"words": {`
			overcharge, undercharge, chargeback, direct debit, ach, sepa, remittance, escrow, disbursement,
			underwriting, journal entry, trial balance, balance sheet, month-end close, year-end close,
			accounts payable, accounts receivable, fraud, fraudulent, sanctioned, embargo, embargoed, w-2, w-9, w2, p60,
			p45, apple pay, google pay, payment method, payment provider, payment gateway, payment processor,
			payment processing, saved card, card on file, loan application, credit check, credit decision,
			self-exclusion, age gate, age check, pay by card, card payment, electronic signature, e-signature,
			batch record, batch release, terms of service, terms and conditions, cash deposit, suspicious transaction,
			transaction monitoring, watchlist screening, savings account, overdraft, amortization, insider trading,
			best execution, trade reporting, four-eyes, maker-checker, dual approval, dual control, change control,
			record keeping, recordkeeping, ombudsman, freedom of information, foia, dmca, takedown notice,
			product recall, lot traceability, accreditation, e-prescribing, prior authorization, insurance policy,
			north korea, iran, central bank, tax authority, closed period, period is closed, period close, ledger entry,
			large transfer, gapless, tax office, companies house, sec filing, 10-k, stripe, paypal, adyen, braintree,
			klarna, plaid, payments service, payment service, payment flow, payment form, billing data,
			billing information, billing detail, wire transfer, bank transfer, money transfer, open banking,
			issue refund, issue a refund, partial refund, payout, dispute evidence
		`},
		"unless": (_cosmetic | {`diary, mood`}),
	},
	{
		"words": {`ledger, 1099, vat, tax, settlement, trade, loan, mortgage, dividend`},
		"near": {`
			irs, form, filing, submit, reconcile, reconciliation, posting, withhold, authority, closed period, approval,
			approve, disclosure, interest rate, apr
		`},
		"unless": _cosmetic,
	},
	# None of these is a signal alone, but two together are.
	{
		"words": _booked,
		"near": _booked,
		"reach": 8,
		"unless": (_cosmetic | {`test, game, chart`}),
	},
]

# Words of money that is held to account.
_booked := {`
	ledger, accounting, accountant, fiscal, reconcile, reconciliation, settlement, payout, bank, wire, funds,
	withdrawal, deposit, accrual, interest, balance, loan, lender, securities, brokerage, filing, authority, disclosure,
	legal, audit, evidence, investor, treasury, tax, vat
`}
