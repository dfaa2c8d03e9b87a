"""Gradebooks: the scores and the review list as tables."""
