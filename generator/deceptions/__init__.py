"""Documents that add up and yet mislead, and sound ones in the same dress.

`wording` holds what gives each away, `stage` prints the tables, and `kinds` arranges them.
"""
