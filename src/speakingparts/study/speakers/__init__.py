"""Training and cross-validating the network that finds speakers in prose."""
