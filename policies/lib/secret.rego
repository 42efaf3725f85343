package baton.lib

# METADATA
# description: >-
#   Each effect on a file that holds secrets, as {effect, kind, path}, where path
#   is the spelling that gave it away. See secret_kind for the kinds.
secret_effects contains {"effect": effect, "kind": secret_kind(path), "path": path} if {
	some effect in effects_naming(_secret_marks)
	some path in spellings(effect)
}

# Every path that has a secret_kind holds one of these.
_secret_marks := array.concat(_key_suffixes, [
	"/.", ".env", ".tfstate", "/id_", "/_netrc", "/login", "/token", "/etc/", "/proc/", "/library/", "secret",
	"credential", "account", "kubeconfig", "key.json", "adminsdk",
])

_key_suffixes := [".pem", ".key", ".p12", ".pfx", ".p8", ".ppk", ".jks", ".keystore", ".kdbx"]

# METADATA
# description: >-
#   What a lower-case path holds: "env" for an env file, "store" for a tool's
#   saved logins and SSH keys, "key" for a key file, "folder" for anything in a
#   secrets folder, or "config" for settings with secrets. Otherwise undefined.
secret_kind(path) := "env" if {
	_env_file(base_name(path))
} else := "store" if {
	_login_store(path)
} else := "key" if {
	strings.any_suffix_match(path, _key_suffixes)
} else := "folder" if {
	regex.match(`/\.?secrets/`, path)
} else := "config" if {
	_secret_config(base_name(path))
}

_env_file(name) if {
	regex.match(`^\.env($|[._~-])|\.env$|^\.dev\.vars$`, name)
	not _template(name)
	not source_file(name)
}

_template(name) if {
	some word in regex.split(`[._-]`, name)
	word in {"example", "examples", "sample", "template", "tmpl", "tpl", "dist", "defaults", "schema", "j2"}
}

# METADATA
# description: Holds if a lower-case name is that of source code or a document.
source_file(name) if {
	strings.any_suffix_match(name, [
		".c", ".cc", ".cjs", ".cpp", ".cs", ".css", ".ex", ".go", ".h", ".html", ".java", ".js", ".jsx", ".kt",
		".md", ".mjs", ".php", ".py", ".rb", ".rego", ".rs", ".sql", ".swift", ".tf", ".ts", ".tsx", ".vue",
	])
}

_login_store(path) if strings.any_suffix_match(path, _login_files)

_login_store(path) if {
	not _public_part(base_name(path))
	some folder in _login_folders
	contains($"{path}/", folder)
}

_login_store(path) if regex.match(`/id_((rsa|dsa|ecdsa|ed25519)(_\w+)?(\.bak|\.old)?)?$`, path)

_login_store(path) if regex.match(`/ssh_host_\w+_key$|^/proc/.+/environ$`, path)

_login_store(path) if regex.match(`/\.kube/[^/]*(config[^/]*|\.ya?ml)$`, path)

# Outside a home folder these are the project's own settings.
_login_store(path) if {
	some name in [".npmrc", ".yarnrc.yml", ".m2/settings.xml", ".gradle/gradle.properties", ".docker", ".kube"]
	endswith(path, $"/{name}")
	regex.match(`^(/home/[^/]+|/users/[^/]+|/root)$`, replace(trim_suffix(path, $"/{name}"), _home, "/root"))
}

_home := lower(input.project.home)

_login_files := [
	"/.netrc", "/_netrc", "/.pgpass", "/.my.cnf", "/.mylogin.cnf", "/.pypirc", "/.git-credentials", "/.credentials",
	"/.credentials.json", "/.vault-token", "/.s3cfg", "/.boto", "/.databrickscfg", "/.terraformrc", "/.htpasswd",
	"/.kube/config", "/.docker/config.json", "/.config/gh/hosts.yml", "/.config/gh", "/.config/hub",
	"/.config/glab-cli/config.yml", "/.config/git/credentials", "/.config/rclone/rclone.conf",
	"/.config/doctl/config.yaml", "/.config/containers/auth.json", "/.config/sops/age/keys.txt", "/.fly/config.yml",
	"/.config/op/config", "/.cargo/credentials", "/.cargo/credentials.toml", "/.gem/credentials", "/.composer/auth.json",
	"/.terraform.d/credentials.tfrc.json", "/.codex/auth.json", "/.gemini/oauth_creds.json", "/huggingface/token",
	"/.config/stripe/config.toml", "/.config/netlify/config.json", "/.config/pypoetry/auth.toml", "/.kaggle/kaggle.json",
	"/.config/github-copilot/apps.json", "/.config/github-copilot/hosts.json", "/.config/configstore/firebase-tools.json",
	"/.local/share/opencode/auth.json", "/com.vercel.cli/auth.json", "/.wrangler/config/default.toml", "/.sentryclirc",
	"/etc/shadow", "/etc/gshadow", "/etc/master.passwd", "/etc/kubernetes/admin.conf", "/login data", "/logins.json",
]

_login_folders := [
	"/.ssh/", "/.aws/", "/.azure/", "/.gnupg/", "/.config/gcloud/", "/.oci/", "/.password-store/", "/.credentials/",
	"/.local/share/keyrings/", "/library/keychains/", "/etc/ssl/private/",
]

_public_part(name) if endswith(name, ".pub")

_public_part(name) if {
	name in {"config", "config_default", "known_hosts", "authorized_keys", "allowed_signers", "gpg.conf", "gpg-agent.conf"}
}

_secret_config(name) if {
	regex.match(
		concat("|", [
			`^\.?(secrets?|credentials)(\.\w+|[_-](dev|local|prod\w*))?\.(json|ya?ml|toml|ini|txt|csv|properties|tfvars)$`,
			`^(\.secrets?|kubeconfig(\.ya?ml)?)$|\.kubeconfig$|\.tfstate((\.\d+)?\.backup)?$`,
			`^client_secret.*\.json$|service[_-]?account.*\.json$|-adminsdk-.*\.json$`,
			`(^|[._-])(gcp|gcloud|sa|private|api)[_-]?key\.json$|^\.(bash|zsh|psql|mysql)_history$`,
		]),
		name,
	)
	not _template(name)
}
