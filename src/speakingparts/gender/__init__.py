"""Who is named, and of which gender: name dictionaries, cast lists and clues in the text."""
