"""Names, speech verbs and pronoun links, for either way of finding speakers."""
