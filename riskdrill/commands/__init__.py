"""One module per command. Each imports its work late, so that `--help` starts quickly."""
