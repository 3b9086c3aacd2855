"""Brings the papers' corpora into `data_dir`."""
