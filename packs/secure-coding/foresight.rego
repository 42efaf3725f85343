package packs.secure_coding

# METADATA
# description: The phase that the planner puts before a step with these words or paths.
foresight contains {
	"id": "foresight-secure-coding-threats",
	"description": "Code that takes outside input starts from a list of threats.",
	"words": ["file upload", "webhook", "user input", "deserialization"],
	"paths": ["sanitizer/"],
	"agents": [],
	"confidence": 0.8,
	"phase": "Prepare: Threat Model",
	"agent": "architect",
	"step": "List each input that an outsider controls, where it ends up, and what checks it.",
}
