"""Whether a verdict hangs on a guess, and the question that would settle it."""
