"""What the package knows of English: one lexicon, and the words of names and of prose."""
