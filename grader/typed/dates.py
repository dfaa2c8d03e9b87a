"""Dates, which is what a spreadsheet makes of 7/27. None may be read as arithmetic."""

import re

# Each month as English, German, French and Spanish spreadsheets shorten it.
MONTHS = (
    *("jan|ene", "feb|fév", "mar|mär|mrz", "apr|avr|abr", "may|mai", "jun|juin"),
    *("jul|juil", "aug|aoû|ago", "sep", "oct|okt", "nov", "dec|dez|déc|dic"),
)
_MONTH = rf"(?:{'|'.join(MONTHS)})[^\W\d]{{0,6}}\.?"
DATE = re.compile(
    rf"""(?: \d\d?[-./\s]{{0,2}}{_MONTH}(?:[-/\s]\d{{2,4}})?
           | {_MONTH}[-./\s]{{0,2}}\d{{1,4}}(?:,?[-\s]\d{{2,4}})?
           | (?:19|20)\d\d([-/.])\d\d?\1\d\d? | \d\d?([-/.])\d\d?\2(?:19|20)\d\d
           | \d\d?([/.])\d\d?\3\d\d | (?=.*\b0)\d\d-\d\d-\d\d | (?:\d+年)?\d+月(?:\d+日)?
         )(?:[T\s]0?0:00(?::00)?)?""",
    re.IGNORECASE | re.VERBOSE,
)
