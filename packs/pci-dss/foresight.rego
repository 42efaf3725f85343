package packs.pci_dss

# METADATA
# description: The phase that the planner puts before a step with these words or paths.
foresight contains {
	"id": "foresight-pci-dss-scope",
	"description": "Work on card data starts from what it brings into scope.",
	"words": ["cardholder", "card number", "cvv"],
	"paths": ["cardholder/", "card-vault/"],
	"agents": [],
	"confidence": 0.8,
	"phase": "Prepare: Card Data Scope",
	"agent": "architect",
	"step": "Draw where card data is stored, processed and sent after this change (PCI DSS 1.2.4).",
}
