"""The only rules that download. They run where Snakemake does, since nodes may have no network."""

DOWNLOADED = "results/stages/_models/{model}.json"


rule download_model:
    """Put a pretrained model into Hugging Face's cache, and record its revision."""
    output:
        DOWNLOADED,
    log:
        "results/logs/download_model/{model}.log",
    conda:
        ENVIRONMENT
    localrule: True
    priority: 2
    threads: 1
    resources:
        mem_mb=growing(2500),
        runtime=growing(30),
    params:
        code=code("download_model"),
        model=download_of,
    script:
        "../scripts/download_model.py"


for target, corpora in {"fetch": CORPORA, **{f"fetch-{c}": [c] for c in (*CORPORA, IMDB)}}.items():

    rule:
        """Bring the papers' corpora, or one of them, into data_dir."""
        name:
            target
        log:
            f"results/logs/{target}.log",
        conda:
            ENVIRONMENT
        localrule: True
        threads: 1
        resources:
            mem_mb=growing(1000),
            runtime=growing(60),
        params:
            corpora=list(corpora),
            data_dir=plan.config.data_dir,
            settings=plan.settings("fetch"),
        script:
            "../scripts/fetch.py"
