"""Doubts: what a person must settle. `records` defines them, and each other file finds some.

In one student's work, called from `scripts/script_grader`:
    answers, answer_order, pages, paper_points, quiz_attempts, new_rubric_items, decisions

Across the class, called from `grader/pipeline.py`:
    owners, corrected_tables, other_sheet, other_exam, other_version, other_assignment,
    unmarked_parts, unread_files, decisions
"""
