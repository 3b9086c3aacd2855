"""The rules that download. They run where Snakemake does, since nodes may have no network."""


# Put a pretrained model into Hugging Face's cache, and record its revision. A local one is an input.
use rule default as download_model with:
    input:
        lambda wildcards: plan.model_folders(wildcards.model),
    output:
        DOWNLOADED,
    log:
        "results/logs/download_model/{model}.log",
    localrule: True
    priority: 2
    resources:
        **needs(megabytes=2500, minutes=30),
    params:
        **stage("downloads.fetch_model"),
        model=lambda wildcards: list(plan.downloads[wildcards.model]),
        downloads=True,


# Bring the papers' corpora, or one of them, into data_dir. A rule in a loop cannot inherit.
for target, corpora in {"fetch": CORPORA, **{f"fetch-{c}": [c] for c in (*CORPORA, IMDB)}}.items():

    rule:
        name:
            target
        log:
            f"results/logs/{target}.log",
        conda:
            ENVIRONMENT
        localrule: True
        resources:
            **needs(minutes=60),
        params:
            **stage("downloads.fetch_corpora", "data_dir", "fetch"),
            corpora=list(corpora),
            downloads=True,
        script:
            "../scripts/run_stage.py"
