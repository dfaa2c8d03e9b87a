"""Reading what instructors write: TOML with its places, draws, definitions and text."""
