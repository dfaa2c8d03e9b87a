"""Scripts: from one student's hand-ins to their marks.

`sittings` says who is marked, and `script_grader` takes each through the steps: `attempts` groups
their hand-ins, `marker` marks each attempt, `attempt_choice` picks the one that counts, and
`graded_script` builds the result.
"""
