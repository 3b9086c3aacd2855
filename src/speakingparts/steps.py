"""The steps of a pipeline, the techniques for each, and the two presets."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from speakingparts.attribution.steps import ByNetwork, ByPatterns
from speakingparts.bechdel.conversation_rules import ByConversationRules, by_adjacent_cues
from speakingparts.bechdel.p_pass import ByRegression, no_estimate
from speakingparts.bechdel.replies.decider import ByReplyModel
from speakingparts.bechdel.scoring import DeciderStep, PassStep
from speakingparts.characters import labels
from speakingparts.characters.dialogue_clues import add_dialogue_clues
from speakingparts.characters.gender.first_source import ByFirstSource
from speakingparts.characters.gender.log_odds import ByLogOdds
from speakingparts.characters.gender.steps import GenderStep
from speakingparts.characters.series import (
    ClueStep,
    SeriesStep,
    keep_apart,
    no_further_clues,
    shared_clues,
)
from speakingparts.config.plugins import import_object, is_import_path
from speakingparts.config.schema import Config
from speakingparts.errors import ChoiceError
from speakingparts.model import Method
from speakingparts.readers.novel import book
from speakingparts.readers.novel.book import AttributionStep
from speakingparts.readers.screenplay import parsers, turns

PRESETS = {
    Method.BEST: {
        "parser": "neighbours",
        "cues": "merge_variants",
        "labels": "without_directions",
        "scenes": "breaks",
        "attribution": "network",
        "clues": "dialogue",
        "series": "pool",
        "gender": "log_odds",
        "decider": "reply_model",
        "p_pass": "regression",
    },
    Method.PUBLISHED: {
        "parser": "indentation",
        "cues": "keep_variants",
        "labels": "as_written",
        "scenes": "chapters",
        "attribution": "patterns",
        "clues": "no_further_clues",
        "series": "keep_apart",
        "gender": "first_source",
        "decider": "adjacent_cues",
        "p_pass": "no_estimate",
    },
}


def techniques(config: Config) -> dict[str, dict[str, Callable[..., Any]]]:
    """Return each step's techniques by name. None loads anything until it is called."""
    name_tables = tuple(config.present_name_tables())
    return {
        "parser": {
            "neighbours": parsers.by_neighbours,
            "indentation": parsers.ByIndentation(config.screenplays),
        },
        "cues": {"merge_variants": turns.merge_variants, "keep_variants": turns.keep_variants},
        "labels": {
            "without_directions": labels.without_directions,
            "as_written": labels.as_written,
        },
        "scenes": {"breaks": book.at_breaks, "chapters": book.at_chapters},
        "attribution": {
            "network": ByNetwork(config.novels, config.cache),
            "patterns": ByPatterns(config.novels, config.cache),
        },
        "clues": {"dialogue": add_dialogue_clues, "no_further_clues": no_further_clues},
        "series": {"pool": shared_clues, "keep_apart": keep_apart},
        "gender": {
            "log_odds": ByLogOdds(config.gender, name_tables),
            "first_source": ByFirstSource(config.gender, name_tables),
        },
        "decider": {
            "reply_model": ByReplyModel(config.rules, config.reply_model),
            "conversation_rules": ByConversationRules(config.rules),
            "adjacent_cues": by_adjacent_cues,
        },
        "p_pass": {"regression": ByRegression(config.p_pass_model), "no_estimate": no_estimate},
    }


@dataclass(frozen=True)
class Steps:
    """A pipeline's steps, in the order in which they run. Each protocol says what it is given."""

    parser: parsers.ParserStep
    cues: turns.CueStep
    labels: labels.LabelStep
    scenes: book.SceneStep
    attribution: AttributionStep
    clues: ClueStep
    series: SeriesStep
    gender: GenderStep
    decider: DeciderStep
    p_pass: PassStep


def choose_steps(choices: Mapping[str, str | Callable[..., Any]], config: Config) -> Steps:
    """Resolve each choice: a callable, a technique, a preset, or `module:attribute`."""
    known = techniques(config)
    steps = {}
    for step, choice in choices.items():
        if step not in known:
            raise ChoiceError("step", step, known)
        if callable(choice):
            steps[step] = choice
        elif choice in known[step]:
            steps[step] = known[step][choice]
        elif choice in PRESETS:
            steps[step] = known[step][PRESETS[Method(choice)][step]]
        elif (
            isinstance(choice, str)
            and is_import_path(choice)
            and callable(own := import_object(choice))
        ):
            steps[step] = own
        else:
            raise ChoiceError(step, choice, [*known[step], *PRESETS, "module:attribute"])
    return Steps(**steps)
