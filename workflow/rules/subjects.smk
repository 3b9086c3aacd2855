"""Look-ups for the rules of voices. There `corpus` is a series, or one work of `voices_of`."""

from types import SimpleNamespace


def subject_key(key):
    return lambda wildcards: getattr(plan.subjects[wildcards.corpus], key)


def of_subject(look_up):
    """Apply a look-up to the corpus that a subject comes from."""
    return lambda wildcards: look_up(SimpleNamespace(corpus=plan.subjects[wildcards.corpus].corpus))


def subject_shards(table):
    def find(wildcards):
        one = plan.subjects[wildcards.corpus]
        pattern = f"{SHARD}.{table}.parquet"
        return expand(pattern, corpus=one.corpus, method=one.method.value, shard=one.shards)

    return find


def embedding_model(wildcards):
    return plan.models[wildcards.model].model_dump()


def embedding_shards(pattern):
    def find(wildcards):
        count = plan.embedding_shards(wildcards.corpus)
        return expand(pattern, **wildcards, shard=range(count), shards=count)

    return find


def interpretations(wildcards):
    by_model = plan.subjects[wildcards.corpus].interpretations
    return sorted(map(list, by_model.get(plan.models[wildcards.model].name, {}).items()))


def judge_settings(*keys):
    return {key: plan.settings("judges")[key] for key in keys}


def llms_that(are_local):
    """A wildcard constraint for the judges of one route."""
    return "|".join(j.name for j in plan.config.judges.llms if j.local == are_local) or "(?!)"


def llm(wildcards):
    return plan.llms(wildcards.corpus)[wildcards.judge].model_dump()


def llm_answers(wildcards):
    names = plan.llms(wildcards.corpus)
    return [f"results/stages/{wildcards.corpus}/judges/{name}.parquet" for name in names]


def filled_sheets(wildcards):
    return plan.sheets(wildcards.corpus)
