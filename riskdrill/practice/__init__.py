"""Practice in the terminal, and the history that steers it."""
