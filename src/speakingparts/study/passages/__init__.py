"""Labelled passages: training the decider on them, and scoring deciders by them."""
