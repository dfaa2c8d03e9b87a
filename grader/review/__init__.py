"""Review: marking each student under the instructor's decisions, and deciding who is held.

`grader/pipeline.py` calls these in order:

    decisions/   reads the lines that markers wrote, and binds each to the work that it is about
    scripts/     turns one student's hand-ins into their marks
    doubts/      finds what a person must settle
    holding.py   drops the doubts that are settled, and holds the students of the rest
"""
