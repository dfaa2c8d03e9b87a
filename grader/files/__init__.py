"""Files as people save them: folders, zips, text and spreadsheets. Nothing here knows exams."""
