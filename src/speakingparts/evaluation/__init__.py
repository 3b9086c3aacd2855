"""Results against labels, as the tables of the two papers."""
