"""Students: who is in the class, and whose a hand-in is.

`roster` reads a class list, with `roster_layout` and `roster_columns`. In grading, `register` looks
students up, `matching` weighs what a hand-in claims, `senders` weighs who sent it, and `filing`
applies the instructor's decisions to the result.
"""
