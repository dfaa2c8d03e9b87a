"""Reading a problem file: its TOML header, draws, named formulas and text templates."""
