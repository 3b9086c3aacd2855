"""Our way of finding speakers: a trained network chooses among the people nearby.

`inputs` marks up the text, and finds the utterances, the roster of characters and the features.
`model` scores each utterance's candidates in several passes, and `speakers` chooses among them.
"""
