"""The ledger: what was handed in, and which answer counts.

`intake` reads a run's files into the records of `entries`, which `store` keeps. `hand_ins` lists
them for grading, and `collation` picks the answer that counts for each part of a student's paper.
"""
