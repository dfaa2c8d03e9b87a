"""Practice in the terminal.

session.py asks problems in the order that schedule.py gives, and records each answer in history.py.
mastery.py and weaknesses.py sum up that history. views/ prints, and prompts.py reads commands.
"""
