"""Budget books: a ledger cut into many tables, among prose, charts and work plans.

`plan` draws a book's form, `chapters` and `matter` write its sections, `binding` orders them
into files, and `typesetting` and `printing` make pages of those.
"""
