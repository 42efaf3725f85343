package baton.guard_test

import data.baton.sample_test as sample

test_disk[line] if {
	some want, lines in {
		"system.disk": [
			"lvremove vg/a", "sgdisk --zap-all /dev/sda", "parted /dev/sda rm 1 print",
			"cryptsetup luksFormat /dev/sda", "mdadm --zero-superblock /dev/sda",
		],
		"": [
			"fdisk --list /dev/sda", "sgdisk --print /dev/sda", "parted /dev/sda print", "parted a.img mklabel gpt",
			"zfs list", "zfs destroy -n a", "lvremove --help", "smartctl /dev/sda",
		],
	}
	some line in lines

	sample.on_command("disk", line) == want
}

test_machine[line] if {
	some want, lines in {
		"system.disrupt": [
			"shutdown -h", "systemctl poweroff", "kill -9 -1", "kill -s KILL -- -1", "kill 1", "killall5",
			"pkill -9 -u dev", "crontab -r", "userdel dev", "ufw disable", "iptables --flush",
			"systemctl stop sshd.service",
		],
		"": [
			"shutdown -c", "systemctl stop app", "systemctl status sshd", "kill -1 42", "kill -0 1",
			"pkill -u dev node", "crontab -l", "ufw status", "reboot --help", "passwd -S dev",
			"systemctl --user status", "pkill 1",
		],
	}
	some line in lines

	sample.on_command("machine", line) == want
}

test_open_rights[mode] if {
	some mode, want in {"777": "files.open-rights", "a+rwx": "files.open-rights", "u+w": ""}

	sample.on_effect_of($"chmod {mode} .", "write", ".", {"how": "metadata", "recursive": true}) == want
}

test_open_rights_of_a_part[path] if {
	some path, more in {".": {}, "src": {"recursive": true}}
	sample.on_effect_of("chmod 777 a", "write", path, object.union(more, {"how": "metadata"})) == ""
}
