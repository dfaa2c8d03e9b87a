"""Gradebooks: scores and doubts as CSV tables, and what the Excel workbooks share."""
