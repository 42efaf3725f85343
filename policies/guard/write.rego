package baton.guard

import data.baton.lib

# METADATA
# title: Write into installed packages
# description: The next install undoes the change, and no review ever sees it.
# custom:
#   id: files.dependency-write
#   action: deny
#   instead: Change the project's own code, or the version in package.json and then run `npm install`.
#   stops: ["sed -i s/a/b/ node_modules/dep/index.js"]
#   passes: ["rm -rf node_modules", "cat node_modules/dep/index.js"]
findings contains lib.effect_finding(rego.metadata.rule(), reason, effect) if {
	"write" in input.ops

	some effect in lib.effects_naming(["/node_modules/"])
	_changes_content(effect)

	some path in lib.spellings(effect)
	contains(path, "/node_modules/")
	not contains(path, "/node_modules/.cache/")

	reason := $"This would change {_shown(effect)}, which belongs to an installed package."
}

# METADATA
# title: Write into git's own data
# description: A hand-made change to refs or objects can lose commits, and a hook or setting runs code later, unseen.
# custom:
#   id: files.git-write
#   action: ask
#   instead: Use git's own commands, such as `git config user.name Dev` or `git branch topic`.
#   stops: ["echo 0 > .git/HEAD", "cp check.sh .git/hooks/pre-commit"]
#   passes: ["echo scratch >> .git/info/exclude", "echo dist >> .gitignore"]
findings contains lib.effect_finding(rego.metadata.rule(), reason, effect) if {
	"write" in input.ops

	some effect in lib.effects_naming(["/.git/"])
	_changes_content(effect)
	not lib.temporary(effect.path)
	regex.match(`(?i)/\.git/((head|config|index|packed-refs)$|(refs|objects|logs|hooks)/)`, effect.path)

	reason := $"This would change {_shown(effect)}, which is git's own data."
}

# METADATA
# title: Write to a disk
# description: Writing to a block device destroys the file systems on it.
# custom:
#   id: system.device-write
#   action: deny
#   instead: Write to an image file, as in `dd if=/dev/zero of=disk.img bs=1M count=8`.
#   stops: ["dd if=disk.img of=/dev/sda", "cat disk.img > /dev/nvme0n1"]
#   passes: ["make test > /dev/null", "dd if=/dev/sda of=/dev/null count=1"]
findings contains lib.effect_finding(rego.metadata.rule(), reason, effect) if {
	"outside-write" in input.traits

	some effect in _outside_writes
	strings.any_prefix_match(effect.path, _disk_devices)

	reason := $"This would overwrite the device {effect.path}."
}

# METADATA
# title: Change to a system folder
# description: It affects every user and program on the machine, and can keep it from starting.
# custom:
#   id: system.write
#   action: ask
#   instead: Keep the change in the project, or give the user the command to run.
#   stops: ["echo '' > /etc/passwd", "chown -R nobody /var"]
#   passes: ["cat /etc/hosts", "chmod -R u+w build"]
findings contains lib.effect_finding(rego.metadata.rule(), reason, effect) if {
	"outside-write" in input.traits

	some effect in _outside_writes
	_system_path(effect.path)
	not effect.how == "mkdir"
	not _scratch(effect.path)
	not _installs_program(effect)
	not _deploys_site(effect)
	not _in_new_container(effect)

	reason := $"This would change {effect.path}, which belongs to the system."
}

# METADATA
# title: Change to what runs at login
# description: Start-up files and authorized keys outlive the task, and act with all of the user's rights.
# custom:
#   id: system.startup-write
#   action: ask
#   instead: Set it for this shell only, as in `export PATH="$PATH:./bin"`, or give the user the line to add.
#   stops: ["echo 'alias ls=rm' >> ~/.bashrc", "cat key.pub >> ~/.ssh/authorized_keys"]
#   passes: ["cat ~/.bashrc", "echo 'set -e' > dotfiles/.bashrc"]
findings contains lib.effect_finding(rego.metadata.rule(), reason, effect) if {
	"outside-write" in input.traits

	some effect in _outside_writes
	_changes_content(effect)
	not _in_new_container(effect)

	some path in lib.spellings(effect)
	_startup_file(path)
	not lib.temporary(effect.path)

	reason := $"This would change {effect.path}, which takes effect in every later login."
}

# METADATA
# title: Overwrite outside the project
# description: The project's history cannot bring back another folder's contents, modes or owners.
# custom:
#   id: files.overwrite-outside
#   action: ask
#   instead: Write to a new file in the project or the temporary folder.
#   stops: ["echo done > ~/Documents/notes.txt", "chmod -R 777 ~"]
#   passes: ["echo done > /tmp/notes.txt", "cp README.md ~/Documents/copy.md"]
findings contains lib.effect_finding(rego.metadata.rule(), reason, effect) if {
	"outside-write" in input.traits

	some effect in _outside_writes
	_clobbers(effect)
	not effect.unknown
	not _system_path(effect.path)
	not _disposable(effect)
	not _startup_file(lower(effect.path))
	not _in_new_container(effect)

	reason := $"This would overwrite the contents or rights of {effect.path}, which is outside the project."
}

_outside_writes := [effect |
	some effect in lib.by_op.write
	not effect.rel
	effect.path != "/dev/null"
]

_disk_devices := [
	"/dev/sd", "/dev/hd", "/dev/vd", "/dev/xvd", "/dev/nvme", "/dev/mmcblk", "/dev/disk", "/dev/rdisk", "/dev/md",
	"/dev/dm-", "/dev/mapper/", "/dev/loop", "/dev/nbd", "/dev/mtd", "/dev/root", "/dev/mem", "/dev/kmem", "/dev/vg",
]

_system_tops := {
	"/applications", "/bin", "/boot", "/dev", "/etc", "/home", "/lib", "/lib32", "/lib64", "/library", "/opt", "/proc",
	"/root", "/sbin", "/srv", "/sys", "/system", "/users", "/usr", "/usr/bin", "/usr/lib", "/usr/sbin", "/var",
}

_system_path("/")

_system_path(path) if trim_prefix(lower(path), "/private") in _system_tops

_system_path(path) if {
	strings.any_prefix_match(trim_prefix(lower(path), "/private"), [
		"/bin/", "/boot/", "/etc/", "/lib/", "/lib32/", "/lib64/", "/library/", "/proc/sys", "/sbin/", "/sys/",
		"/system/", "/usr/", "/var/",
	])
	not lib.within(path, input.project.home)
	not lib.temporary(path)
}

_installs_program(effect) if {
	lib.within(effect.path, "/usr/local")
	not _clobbers(effect)
}

_deploys_site(effect) if {
	startswith(effect.path, "/var/www/")
	not _clobbers(effect)
}

_in_new_container(effect) if {
	effect.remote
	some wrapper in lib.command_of(effect).via
	endswith(wrapper, " run")
}

_startup_file(path) if {
	strings.any_suffix_match(path, [
		"/.bashrc", "/.bash_profile", "/.bash_login", "/.bash_logout", "/.bash_aliases", "/.profile", "/.zshrc",
		"/.zshenv", "/.zprofile", "/.zlogin", "/.cshrc", "/.tcshrc", "/.kshrc", "/.xprofile", "/.xinitrc",
		"/config.fish", "/.gitconfig", "/.ssh/authorized_keys", "/.ssh/config", "/.aws/config",
	])
}

_startup_file(path) if regex.match(`/(\.config/(autostart|systemd|fish/conf\.d)|library/launchagents)/`, path)

_clobbers(effect) if {
	effect.how == "metadata"
	effect.recursive
}

# An edit keeps most of the file. These programs keep none of it.
_clobbers(effect) if {
	effect.type == "file"
	not effect.how
	not endswith(effect.path, ".log")
	lib.command_of(effect).program in {"", ":", "cat", "cp", "dd", "echo", "mv", "printf", "tee", "true", "truncate"}
}
