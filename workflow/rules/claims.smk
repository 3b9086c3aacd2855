"""What swapping the embedding model shows: whether the paper's claims hold, and what else moves."""


# Test each of the paper's claims on each series under each model.
use rule default as claims with:
    input:
        lines=expand(rules.select_lines.output.lines, corpus=plan.main_series),
        scores=of_each_model(rules.pca.output.scores, plan.main_series),
        component_counts=of_each_model(REGRESSIONS["component_counts"], plan.main_series),
        held_out=of_each_model(rules.hold_out_voices.output.sums, plan.main_series),
        marks=of_each_model(rules.show_voices.output.marks, plan.main_series),
        judged=of_each_model(rules.score_judges.output.judged, plan.main_series),
    output:
        "results/voices/claims.csv",
        figures("results/voices", "claims_plot"),
        groups=for_report("results/voices", "claims"),
    log:
        "results/logs/claims.log",
    params:
        **stage("voice_findings.claims", *RESAMPLING, "voices.frequent_components"),
        trials=plan.trials(plan.main_series),
        sample=all(plan.subjects[name].sample for name in plan.main_series),


# Set the embedding models side by side, and look for each one's components in the others.
use rule default as compare_models with:
    input:
        lines=expand(rules.select_lines.output.lines, corpus=plan.main_subjects),
        scores=of_each_model(rules.pca.output.scores, plan.main_subjects),
        component_counts=of_each_model(REGRESSIONS["component_counts"], plan.main_subjects),
        held_out=of_each_model(rules.hold_out_voices.output.held_out, plan.main_subjects),
    output:
        "results/voices/models.csv",
        "results/voices/component_matches.csv",
        figures("results/voices", "models_plot"),
        groups=for_report("results/voices", "models"),
    log:
        "results/logs/compare_models.log",
    resources:
        **needs(megabytes_per_input_mb=2),
    params:
        **stage("voice_findings.compare_models", *CHOICE_OF_COMPONENTS),
        trials=plan.trials(plan.main_subjects),
        sample=all(plan.subjects[name].sample for name in plan.main_subjects),
