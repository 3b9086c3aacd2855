"""A language model reads the few exchanges on which a verdict hangs. Imported only when it is on.

`choice` picks the exchanges, `passages` is all that is sent of them, `prompt` asks and reads the
reply, and `reader` turns the answers into a work's rulings.
"""
