"""Worker processes, the time limit, and reading and writing files."""
