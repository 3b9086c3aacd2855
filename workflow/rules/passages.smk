"""The model that judges exchanges. `evaluate_screenplays` scores it on the labelled passages."""


# Fit it to a corpus's labelled passages. It runs only when its output is asked for.
use rule default as train_replies with:
    input:
        unpack(about_characters),
        works=all_shards("works", Method.BEST),
        turns=all_shards("turns", Method.BEST),
        series=series_of(Method.BEST),
        passages=optional("passages"),
    output:
        model="results/models/{corpus}/replies.json",
    log:
        "results/logs/train_replies/{corpus}.log",
    resources:
        **needs(megabytes=1500, minutes=30),
    params:
        **stage("screenplay_measures.train_replies", "identifying"),
