"""Text laid out for a terminal: a figure, and what `key`, `solve` and `rekey` print."""
