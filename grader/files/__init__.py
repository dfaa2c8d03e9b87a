"""Reading folders, zips, text files and spreadsheets, with no knowledge of exams."""
