"""Decisions: the lines that markers write.

`files` finds the lines, `lines` parses each into a `Decision` of `records`, and `checks` refuses
those that cannot be applied. A decision is bound to the work that it was written for: to a file or
row in `file_bindings`, to an answer in `scripts/answer_bindings`, and to a doubt in `holding`.
"""
