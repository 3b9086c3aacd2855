"""The config that Python, the commands and the workflow share."""
