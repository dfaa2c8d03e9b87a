"""Text laid out for a terminal: a figure, a key, and the solver's results."""
