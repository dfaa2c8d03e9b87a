"""What the formats on paper share: which documents there are, and what each one shows."""
