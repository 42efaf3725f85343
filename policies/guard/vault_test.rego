package baton.guard_test

import data.baton.sample_test as sample

test_vaults[line] if {
	some want, lines in {
		"secrets.vault": [
			"vault kv get a", "vault kv destroy a", "doppler secrets", "sops -d a.yaml", "gpg --export-secret-keys",
			"gpg --delete-secret-keys a",
		],
		"": [
			"vault kv list a", "doppler secrets --only-names", "gpg --list-keys", "op read --help",
			"vault kv destroy --help", "vault secrets", "doppler projects", "gpg -d notes.gpg", "sops -e a.yaml",
		],
	}
	some line in lines

	sample.on_command("vault", line) == want
}
