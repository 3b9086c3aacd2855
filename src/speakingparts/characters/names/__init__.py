"""What a name shows: first names by sex, titles, roles, and the parts of a name."""
