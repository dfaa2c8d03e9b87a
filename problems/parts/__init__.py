"""The kinds of part. Each reads its table of the problem file, and draws its `Part`."""
