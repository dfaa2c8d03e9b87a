"""An exam and its key."""
