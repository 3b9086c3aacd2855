"""Our way of finding speakers: a trained network chooses among the people nearby.

`text` marks the names and verbs, `tags` finds the utterances, and `roster`, `narrators` and
`descriptions` the people. `blocks` gives each utterance its candidates, with their `features`.
`model` scores them in several passes, of which the later ones also see the `conversation`.
"""
