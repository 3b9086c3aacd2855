"""A function for each rule of the workflow, which reads its inputs and writes its outputs.

Every job pays for what its module imports, so cheap stages do not share one with costly ones.
"""
