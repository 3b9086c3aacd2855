"""Two ways to settle a character's gender."""
