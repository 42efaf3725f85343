package baton.lexicon

_security := [
	{"words": {`
		auth, authn, authz, authentication, authenticate, unauthenticated, reauthenticate, authorization, authorize,
		unauthorized, oauth, oidc, openid, saml, scim, sso, single sign-on, ldap, kerberos, active directory, okta,
		auth0, keycloak, cognito, passport.js, jwt, jwks, pkce, mfa, 2fa, two-factor, multi-factor, otp, totp, passkey,
		webauthn, magic link, passwordless, captcha, recaptcha, recovery code, remember me, account lockout,
		account takeover, rbac, abac, acl, iam, access control, role-based, least privilege, privilege, impersonate,
		impersonation, superuser, admin access, admin role, admin rights, root access, sudo, service account,
		bucket policy, public bucket, secret, credential, password, passphrase, passcode, keychain, keystore, kms, hsm,
		hashicorp vault, key vault, api key, apikey, access key, private key, public key, signing key, ssh, gpg, pgp,
		key rotation, stripe key, aws key, access token, refresh token, bearer token, api token, id token, reset token,
		session token, session cookie, encryption, encrypt, unencrypted, decrypt, decryption, cryptography,
		cryptographic, cipher, aes, rsa, hmac, bcrypt, scrypt, argon2, pbkdf2, certificate, cert, tls, mtls, ssl, hsts,
		letsencrypt, let's encrypt, firewall, waf, vpn, openssl, code signing, insecure, vulnerability, vulnerable,
		vuln, cve, ghsa, cwe, owasp, exploit, attacker, malicious, malware, pentest, pen test, penetration test,
		phishing, spoof, hijack, backdoor, zero-day, log4shell, ddos, redos, denial of service, xss, cross-site, csrf,
		xsrf, ssrf, xxe, idor, rce, sqli, remote code execution, cors, csp, clickjacking, open redirect, path traversal,
		directory traversal, prototype pollution, buffer overflow, sql injection, command injection, code injection,
		shell injection, header injection, html injection, template injection, prompt injection, timing attack,
		replay attack, supply chain attack, httponly, samesite, x509, x.509, pki, truststore, ca bundle, ocsp, certbot,
		self-signed, dnssec, fido2, u2f, fips, yubikey, authenticator, entra, azure ad, nextauth, omniauth,
		identity provider, idp, social login, logon, creds, passwd, htpasswd, sudoers, setuid, selinux, apparmor,
		seccomp, fail2ban, snyk, trivy, codeql, gitleaks, trufflehog, sbom, cosign, sigstore, sast, dast,
		dependabot alert, threat model, bug bounty, hackerone, ransomware, zip slip, zip bomb, mass assignment,
		use-after-free, heap overflow, request smuggling, cache poisoning, subdomain takeover, dependency confusion,
		typosquat, man-in-the-middle, mitm, user enumeration, account enumeration, sandbox escape, arbitrary code,
		arbitrary file, arbitrary command, crlf injection, csv injection, formula injection, nosql injection,
		log injection, script injection, x-frame-options, nosniff, subresource integrity, csprng, ed25519, ecdsa,
		libsodium, e2ee, keyring, presigned, pre-signed, signed url, master key, deploy key, host key, api-token,
		one-time code, one-time link, verification code, backup code, reset link, face id, touch id, tenant isolation,
		unprivileged, privileged, ip allowlist, ip whitelist
	`}},
	{
		"words": {`login, logout, signin, sign-in, sign-out, signout`},
		"unless": _cosmetic,
	},
	{
		"words": {`log-in, log out`},
		"unless": (_cosmetic | {`debug, verbose, console, json, stdout, stderr, warning, format, logger`}),
	},
	{
		"words": {`permission`},
		"unless": (_cosmetic | {`
			chmod, eacces, script, executable, camera, microphone, bluetooth, notification, clipboard
		`}),
	},
	{
		"words": {"token"},
		"near": (_access | {`
			session, rotate, rotation, refresh, validate, validation, verify, verification, issue, sign, signing, leak,
			scope, api, header, invite, github, slack, npm, localstorage, store, storage, hardcoded, hard-coded,
			generate, renew, revoked, personal access, reuse, forge, guess, expose, plain text, plaintext, log, url,
			user, service, account, bot, lifetime, ttl, hash, long-lived, short-lived, valid, invalid, single-use,
			one-time, lost, share, reset, mint, exchange, 401, 403
		`}),
		"unless": {`
			lexer, parser, tokenizer, syntax, llm, prompt, figma, palette, theme, highlight, highlighter, grammar,
			completion, context window, cost, board game
		`},
	},
	{
		"words": {"session"},
		"near": (_access | {`
			token, timeout, time out, idle, inactivity, fixation, id, store, storage, redis, management, handling, user,
			concurrent, lifetime, terminate, lost, refresh, logged, kick, reuse, valid, invalid, tab, browser, ttl,
			extend, keep alive, long-lived, rotate, persist, device
		`}),
		"unless": {`
			workout, meditation, conference, speaker, game, therapy, tmux, analytics, pomodoro, study, yoga, agenda,
			tutoring, practice
		`},
	},
	{"words": {"role"}, "near": {`admin, access, grant, revoke, assign, permission, restrict, owner, viewer`}},
	{
		"words": {"key"},
		"near": {`rotate, revoke, leak, hardcoded, hard-coded, compromised, vault`},
		"unless": {`arrow, keyboard, press, translation`},
	},
	{"words": {"security"}, "unless": {"social"}},
	{
		"words": {`lock, lockout`},
		"near": {`account, failed attempt`},
		"unless": {`mutex, row, file`},
	},
	{
		"words": {`verify email, email verification, account verification, account recovery`},
		"unless": _cosmetic,
	},
	{"words": {"restrict"}, "near": {`endpoint, route, api, admin, manager, staff, owner, member, ip`}},
	{"words": {"rate limit"}, "near": {`public, abuse, attack, attempt, bot, ip`}},
	{
		"words": {"sign"},
		"near": {`artifact, binary, url, payload, commit`},
	},
	{"words": {"cookie"}, "near": {`secure, session, signed, flag, steal, domain`}},
	{"words": {"signature"}, "near": {`webhook, verify, verification, validate, forge, payload`}},
	{
		"words": {`sanitize, sanitization, unsanitized, escape, unescaped`},
		"near": {`user input, untrusted, html, script, upload, user-supplied`},
	},
	{"words": {"brute-force"}, "near": {`attempt, attack, protect, protection, prevent, limit, lock, block`}},
	{
		"words": {"https"},
		"near": {`enforce, force, redirect, require, enable`},
		"unless": {`com, org, io, net, dev`},
	},
	{
		"words": {`
			another user, other user, another tenant, other tenant, other customer, non-admin, anonymous user,
			only admin, cross-tenant
		`},
		"near": {`access, read, see, view, edit, delete, leak, modify, download`},
	},
	{
		"words": {"access"},
		"near": {`grant, revoke, restrict, deny, denied, public, allowlist, whitelist, bypass`},
	},
]

_access := {`
	auth, authentication, login, logout, log out, sign-in, oauth, jwt, password, cookie, csrf, bearer, secret, secure,
	expire, expiry, expiration, revoke, revocation, invalidate, steal, stolen, hijack
`}
