package baton.lexicon

_security_hints := [
	# Someone can do what they should not.
	{
		"words": _outsiders,
		"shape": concat("", [
			`(?i)\b(can|could|able to|allowed to|may|still|gets? to)( \w+){0,2} (see|view|read|open|access|edit|change|modify|`,
			`delete|remove|download|export|call|reach|list|get in|join|approve|invite|use|post|create|trigger|run|fetch|browse|`,
			concat("", [
				`overwrite|become|promote|make|reset|upload|receive)|\b(visible|accessible|available|exposed|open|readable|shown)`,
				` to`,
			]),
		]),
		"unless": _cosmetic,
	},
	{
		"words": {`
			other user, another user, someone else, somebody else, other people, each other, other customer,
			another customer, different customer, other tenant, another tenant, wrong tenant, across tenants,
			between tenants, other account, another account, different account, wrong account, wrong user,
			different user, previous user, other organization, another organization, other org, another org,
			other company, another company, other workspace, another workspace, not their own, don't own, do not own,
			not belong
		`},
		"near": {`
			see, seen, view, read, open, access, edit, change, modify, delete, download, show, shown, return, receive,
			appear, leak, serve, cache, data, act, post as, cancel
		`},
		"unless": (_cosmetic | {`cursor, typing, presence, avatar, online, mention, real time, follow`}),
	},
	{
		"words": {`admin, administrator, owner, manager, moderator, staff, member, supervisor, editor, author`},
		"shape": concat("", [
			concat("", [
				`(?i)\bonly (\w+ ){0,3}(admin|owner|manager|moderator|staff|member|supervisor|editor)\w*`,
				` (can|may|should|must|to)\b|`,
			]),
			concat("", [
				`\b(admin|owner|staff|member|manager)s?[ -]only\b|\b(not|isn['’]t|aren['’]t|non)[`,
				` -](an? |the )?(admin|owner|member)|`,
			]),
			`\b(limit|lock|gate|reserve)\w* .{0,40}\b(to|for) (\w+ )?(admin|owner|manager|moderator|staff)|`,
			`\b(become|themselves|self|promote\w*) (\w+ ){0,3}(admin|owner)`,
		]),
	},
	{
		"words": {`
			private, internal, hidden, restricted, unpublished, unreleased, preview, confidential, draft, unlisted,
			admin, debug, actuator
		`},
		"near": {`
			public, publicly, anyone, everyone, internet, world, outside, exposed, leak, unprotected, reachable, guess,
			google, crawler, indexed
		`},
		"unless": (_cosmetic | {`
			method, function, class, field, constructor, package, module, type, memory, toggle
		`}),
	},
	{
		"words": {`
			bypass, circumvent, sidestep, evade, get around, get past, tamper, forge, fake, replay, trick
		`},
		"near": {`
			check, verification, approval, paywall, limit, protection, guard, lock, ban, login, permission, request,
			price, header, cookie, sandbox, filter, identity
		`},
		"reach": 4,
		"unless": (_cosmetic | {`test, lint, cache, ci, type, spell, update, mock`}),
	},
	{
		"words": {`login, log in, sign-in, permission, account, ownership`},
		"near": {`without, no check, not check, never check, missing check, unchecked, enforce, anyone`},
		"reach": 3,
		"unless": _cosmetic,
	},
	{
		"words": {`
			revoke, revocation, deprovision, offboard, offboarding, unprotected, untrusted, unsanitized, world-readable,
			world-writable, publicly accessible, publicly readable, guessable, unguessable, exfiltrate, eavesdrop,
			hacker, hacked, compromised, breach, intrusion, harden, lock down, locked out, stay signed,
			take over an account, virus, antivirus, clamav, allowlist, whitelist, denylist, entitlement, who can,
			securely, unsafe deserialization, dangerouslysetinnerhtml, out-of-bounds write, out-of-bounds read,
			double free, memory corruption, crafted, redirect uri, introspection, act as a customer, act as a user,
			act as another, masquerade, view as user, step-up, sudo mode, break-glass, just-in-time access,
			access request, access review, access level, access rights, access rule, access policy, access check,
			ownership check, transfer ownership, visibility rule, row-level, field-level, multi-tenancy, trusted device,
			remember this device, security question, bot protection, bot detection, turnstile, honeypot, unsafe-inline,
			unsafe-eval, mixed content, jailbreak, rooted device, hard-coded key, publicly writable, open to the world,
			run as root, running as root, runs as root, root user, 401, 403, forbidden, protected route, route guard,
			private route, crypto library, home-grown crypto, recovery phrase, seed phrase, mnemonic phrase, wallet key,
			hardware key, second factor, two-step, one-time pin, own key, byok, customer-managed key, key management,
			key pair, keypair, key exchange, shared key, license key, at rest, in transit, end-to-end encrypted,
			no access to, not have access, should not have access, have access to, has access to, lose access,
			losing access, keep access, retain access, gain access, get access, give access, remove access,
			limit access, control access, write access, read access, guest access, api access, remote access,
			invitation link, invite link, invite code, confirmation link, activation link, unsubscribe token,
			public link, account linking, link account, merge account, account merge, change email, email change,
			account switching, switch user, account suspension, user provisioning, deactivate user, deactivate account,
			suspend user, suspend account, ban user, elevated, god mode, super admin, superadmin, user management,
			user role, team role, sharing setting, geo-blocking, ip ban, auto-lock, app lock, lock screen timeout,
			unsigned request, unsigned webhook, unsigned payload, sms code, verify phone, phone verification,
			email confirmation code, service json, key file, rate limit the, api rate limit, add rate limit,
			second approver, second person, caller owns, ip block, ip restriction, spam protection, abuse prevention,
			attack, injection, unsafe html, unsafe input, input sanitization, sanitize input, html escaping,
			content sniffing, referrer policy, permissions policy, same-origin, cross-origin, iframe embedding,
			postmessage origin, notarize, notarization, signed binary, signed release, checksum verification,
			provenance, supply chain, safe to expose, sensitive, stolen, steal, theft, snoop, sniff traffic, rogue,
			tamper, insecureskipverify, shell true
		`},
		"unless": (_cosmetic | {`sla, lint, test`}),
	},
	{
		"words": {`secure, protect, guard, safeguard, gate, shield`},
		"near": {`
			endpoint, route, api, admin, account, upload, webhook, download, link, bot, spam, abuse, scraping,
			connection, storage, dashboard
		`},
		"unless": (_cosmetic | {`feature flag, null, nil`}),
	},
	# Secrets by another name, and how they are kept.
	{
		"words": {`predictable, guess, enumerate, sequential, math.random, reusable, never expire, not expire`},
		"near": {`id, code, link, url, invite, pin, account, username, email`},
		"unless": (_cosmetic | {`game, test, order`}),
	},
	{
		"words": {`pin`},
		"near": {`
			attempt, guess, unlock, reset, digit, wrong, enter, entry, verify, forgot, plain, storage, preferences, hash
		`},
		"unless": {`map, gpio, version, tab`},
	},
	{
		"words": {`key, dsn, connection string, env file, dotenv`},
		"near": {`
			commit, committed, check in, checked in, git history, repo, repository, public, bundle, expose, plain text,
			plaintext, printed, expire, regenerate, scope, sendgrid, twilio, openai, mailgun
		`},
		"unless": {`
			arrow, keyboard, press, translation, cache, shortcut, i18n, locale, json, yaml, prop, primary, foreign
		`},
	},
	{
		"words": {`md5, sha1, sha-1, salt, nonce, entropy, plain http, cleartext, clear text, plaintext`},
		"near": {`hash, weak, replace, reuse, random, store, send, sent, traffic, connection, stop`},
		"unless": {`cache, etag, checksum, editor, paste, markdown, email`},
	},
	# Input that is trusted too far.
	{
		"words": _supplied,
		"near": {`
			eval, exec, execute, shell, subprocess, innerhtml, raw html, run javascript, run script, script tag, pickle,
			unpickle, deserialize, concatenate, interpolate, inject, unescaped, not escaped, without escaping,
			unvalidated, unchecked, raw query, sanitize
		`},
		"unless": (_cosmetic | {`completion`}),
	},
	{
		"words": {`outside, escape, traverse, parent directory, etc passwd`},
		"near": {`directory, folder, root, sandbox, jail, chroot`},
		"reach": 4,
		"unless": {`key, click, drag, run`},
	},
	{
		"words": {`redirect, fetch, request, proxy, load`},
		"near": {`
			arbitrary, any url, any site, any domain, external domain, internal address, internal network,
			internal host, internal ip, metadata service, user-supplied, user-provided
		`},
		"reach": 6,
	},
	{
		"words": {`
			stack trace, traceback, debug mode, debug page, source map, server version, directory listing,
			internal error
		`},
		"near": {`
			visitor, public, publicly, expose, leak, reveal, end user, customer, to user, to client, live site
		`},
	},
	{
		"words": {`throttle, rate limit, limit, block, ban, slow down`},
		"near": {`attempt, guess, abuse, abusive, scraper, spammer, ip, failed, suspicious, tor`},
		"reach": 5,
		"unless": {`retry, test, build, job`},
	},
	{
		"words": {`suspicious, unusual, unrecognized, unknown, new`},
		"near": {`device, sign on`},
		"reach": 1,
		"unless": (_cosmetic | {`bluetooth, usb, audio`}),
	},
	{
		"words": {`advisory, dependabot, npm audit, pip-audit, govulncheck`},
		"near": {`critical, high, severity, fix, patch, resolve`},
	},
	{
		"words": {`trust, accept, serve, honor, process, execute, return`},
		"shape": concat("", [
			`(?i)\b(trust|accept)\w* (any|whatever|anything|all|every|unsigned|expired|forged|invalid|the client|client)|`,
			`\bwithout (\w+ )?(check|verif|validat)\w+ (\w+ ){0,2}(who|owner|sender|origin|identity|caller|user|source|host)`,
		]),
		"unless": (_cosmetic | {`file type, format, suggestion`}),
	},
	{
		"words": {`identity, ownership, sender, origin, caller`},
		"near": {`verify, verified, confirm, prove, proof, check, validate`},
		"reach": 3,
	},
	{
		"words": {`role`},
		"near": {`
			read-only, custom, new, user, member, guest, editor, manager, per, check, change, downgrade, elevate, switch
		`},
		"reach": 2,
		"unless": (_cosmetic | {`aria, cast, job, chat, group by, variable, radio, button, message`}),
	},
	{
		"words": {`device, browser`},
		"near": {`kick, revoke, sign off, disconnect all, all other, trusted, active session`},
		"reach": 4,
		"unless": (_cosmetic | {`bluetooth, usb`}),
	},
	{
		"words": {`unlimited, any number of, no limit, flood, spam, hammer`},
		"near": {`attempt, reset, code, sms, invite, request, guess, signup, try`},
		"unless": (_cosmetic | {`plan, folder, log`}),
	},
	{
		"words": {`
			git folder, git directory, backup file, dump, config file, env, phpinfo, swagger, admin panel, admin page,
			metrics endpoint
		`},
		"near": {`
			downloadable, reachable, accessible, exposed, public, served, internet, everybody, everyone, anyone
		`},
		"unless": _cosmetic,
	},
	{
		"words": {`paid, premium, paywall, paywalled, pro feature, quota, license check`},
		"near": {`without paying, for free, by editing, by changing, by calling, unlock, client-side`},
	},
	# None of these is a signal alone, but two together are.
	{
		"words": _guarded,
		"near": _guarded,
		"reach": 8,
		"unless": _cosmetic,
	},
	{
		"words": {`crypto`},
		"unless": {`price, coin, currency, chart, ticker, market, exchange`},
	},
	{
		"words": {`sign up, signup, register, continue`},
		"shape": `(?i)\b(with|using|via|through) (their |your |an? )?(apple|google|github|facebook|microsoft|linkedin)\b`,
		"unless": _cosmetic,
	},
	{
		"words": {`javascript, data`},
		"shape": `(?i)\b(javascript|data): ?(scheme|url|uri|link)`,
	},
	{
		"words": {`prevent, stop, block, forbid, disallow`},
		"shape": concat("", [
			`(?i)\b(prevent|stop|block|forbid|disallow)\w* (\w+ ){1,3}from (view|see|read|access|edit|delet|download|`,
			`export|invit|chang|join|enumerat)\w*ing\b`,
		]),
		"unless": (_cosmetic | {`accidentally`}),
	},
	{
		"words": {`private`},
		"near": {`endpoint, route, bucket, repo, repository, api`},
		"reach": 2,
		"unless": (_cosmetic | {`docs, document, docstring, method, function, type, rename, deprecate`}),
	},
]

_outsiders := {`
	anyone, anybody, everyone, any user, any member, any customer, any employee, guest, anonymous, visitor, stranger,
	outsider, viewer, read-only, regular user, normal user, ordinary user, basic user, free user, non-member, non-owner,
	non-staff, contractor, intern, former, ex-employee, removed, deactivated, disabled user, disabled account,
	suspended, banned, blocked user, deleted user, expired account, expired link, trial user, unpaid, unverified, kicked
`}

_supplied := {`
	user input, user-supplied, user-provided, user-controlled, query string, query param, query parameter,
	url parameter, request body, filename, file name, upload, comment, search term, search box, bio, display name,
	form field
`}

# Words of access and its abuse.
_guarded := {`
	access, accessible, admin, anonymous, tenant, role, privilege, grant, deny, restricted, private, protected, exposed,
	leak, bypass, verify, identity, trusted, attack, abuse, ban, suspended, invite link, share link, expire, token,
	session, cookie, signature, signed, hash, unlock, lockout, allowed, blocked, sensitive, ownership, sandbox, inject,
	injection, escalate, escalation
`}
