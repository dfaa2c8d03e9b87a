"""The ledger: what was handed in, and which answer counts."""
