"""Stage and radio plays to a Work."""
