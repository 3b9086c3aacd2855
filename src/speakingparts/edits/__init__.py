"""A person's edits: the file that keeps them, and what they do to a work.

file = EditsFile("edits.json")                          # edits.file
work = pipeline.read("script.pdf")
edits = file.add(SetGender.of(work, sam, "female"))     # model.edits; `remove` undoes it
work = pipeline.edit(work, edits)                       # parses nothing
work.edits, pipeline.score(work)                        # each one's Outcome, and the verdict
"""
