"""What a student wrote, and what it earns."""
