"""A language model reads the few exchanges on which a verdict hangs. Imported only when it is on.

`passages` picks the exchanges and all that is sent of them. `reader` asks, and turns the answers
into a work's rulings.
"""
