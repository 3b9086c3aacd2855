"""Fitting the weights of the evidence on gender, and measuring them on works not fitted on."""
