"""A methods paragraph for a paper, made from what a run read and how it was set."""

from collections import Counter
from collections.abc import Iterator
from importlib.metadata import version

from speakingparts.bechdel.comparison import LEAST_WORKS, RESAMPLES, Comparison
from speakingparts.bechdel.exchange import listed
from speakingparts.bechdel.measures import SURE_GENDER
from speakingparts.bechdel.results import Tally
from speakingparts.config.schema import Config
from speakingparts.model import Gender, Method
from speakingparts.model.characters import GenderSource
from speakingparts.report import read_toml
from speakingparts.report.verdict_view import counted

_SOURCES = {
    GenderSource.INFERENCE: "inferred from the text and from first names",
    GenderSource.CAST_LIST: "taken from the performers in cast lists",
    GenderSource.FILE: "stated in the files",
    GenderSource.TABLE: "given in a table of characters",
    GenderSource.EDIT: "set in a review",
}
_REFUSED_NAMED = 5


def methods_paragraph(comparison: Comparison, config: Config, method: str) -> str:
    """Return the paragraph and, after a blank line, a line for each thing to cite."""
    facts = read_toml("methods.toml")
    release = version("speakingparts")
    sentences = [*_what_was_read(comparison, release, method)]
    if comparison.whole.units:
        sentences += [
            *_genders(comparison),
            *_rules(config, method),
            *_doubts_and_corrections(comparison),
            *_statistics(comparison),
            *_accuracy(comparison, config, method, facts["accuracy"][method]),
        ]
    cited = [facts["cite"][key] for key in ("test", "software", method) if key in facts["cite"]]
    return " ".join(sentences) + "\n\n" + "\n".join(cited).format(version=release) + "\n"


def _what_was_read(comparison: Comparison, release: str, method: str) -> Iterator[str]:
    corpora = []
    for corpus in (corpus for corpus in comparison.corpora if corpus.units):
        kinds = Counter(
            (unit.result.kind, bool(unit.result.episode) or unit.result.season is not None)
            for unit in corpus.units
        )
        amounts = " and ".join(
            counted(count, f"episode {kind}" if is_episode else kind)
            for (kind, is_episode), count in kinds.most_common()
        )
        corpora.append(f"{amounts} of {corpus.name}" if comparison.has_corpora else amounts)
    shares = [share for unit in comparison.whole.units for share in unit.result.shares]
    way = "the method of Westphal (2018)" if method == Method.PUBLISHED else "its default method"
    yield f"We read {' and '.join(corpora) or 'no work'} with speakingparts {release}, by {way}."
    yield (
        f"It found {counted(sum(share.lines for share in shares), 'line')} (whole speeches) and "
        f"{counted(sum(share.words for share in shares), 'spoken word')}."
    )
    if refused := [file.name for file in comparison.results.unreadable]:
        names = ", ".join(refused[:_REFUSED_NAMED]) + " and others" * bool(refused[_REFUSED_NAMED:])
        yield f"It could not read {counted(len(refused), 'file')} ({names}), which we left out."
    else:
        yield "No file was refused."


def _genders(comparison: Comparison) -> Iterator[str]:
    sources: Counter[GenderSource | None] = Counter()
    for result in (unit.result for unit in comparison.whole.units):
        speaking = {share.character for share in result.shares}
        sources.update(
            None if one.gender is Gender.UNKNOWN else one.gender_from
            for one in result.characters
            if one.is_person and one.name in speaking
        )
    if not (total := sources.total()):
        return
    parts = [
        f"{words} ({sources[key] / total:.0%})" for key, words in _SOURCES.items() if sources[key]
    ]
    each = ", counted once in each episode" if comparison.results.episodes else ""
    yield f"There are {counted(total, 'speaking character')}{each}."
    yield f"Their gender was {', or '.join(parts) or 'never found'}."
    if sources[None]:
        unknown = comparison.whole.measures["unknown_share_of_words"].value or 0
        yield (
            f"It is unknown for {sources[None] / total:.0%}, and {unknown:.1%} of the words have "
            "no speaker of known gender; these count in the totals of which shares are taken."
        )
    yield (
        "Bounds give each measure with every unknown gender, and every inferred one of a "
        f"confidence under {SURE_GENDER}, taken one way and then the other."
    )
    if traits := sorted({trait.by for corpus in comparison.corpora for trait in corpus.traits}):
        yield f"The characters' {listed(traits)} came from our own table, and none was inferred."


def _rules(config: Config, method: str) -> Iterator[str]:
    rules = config.rules
    women = (
        "named women" if rules.named_only or method == Method.PUBLISHED else "women, named or not,"
    )
    yield (
        f"A work passes the Bechdel test (Bechdel, 1985) if two {women} talk to each other about "
        "something other than a man."
    )
    if method == Method.BEST:
        men = (
            "men may speak in its scene"
            if rules.men_may_be_present
            else "no man may speak in its scene"
        )
        yield (
            f"An exchange needs {rules.least_speeches} lines and "
            f"{counted(rules.least_words, 'word')}, and {men}."
        )
    for step, choice in config.pipelines.swaps(method).items():
        yield f"The step {step} was replaced by {choice}."
    if config.second_reader and method == Method.BEST:
        yield f"The language model {config.second_reader.model} was asked about doubtful exchanges."


def _doubts_and_corrections(comparison: Comparison) -> Iterator[str]:
    verdicts = [unit.result.verdict for unit in comparison.whole.units]
    tally, edited = Tally.of(verdicts), sum(bool(verdict.edits) for verdict in verdicts)
    if tally.doubtful:
        yield (
            f"The program marked {tally.doubtful:,} of {counted(tally.total, 'verdict')} as "
            f"doubtful, and in {tally.most - tally.fewest:,} the doubt could turn a pass or a fail."
        )
    else:
        yield "The program marked no verdict as doubtful."
    if edited:
        decided = sum(verdict.decided_by_edit for verdict in verdicts)
        yield f"A person made corrections in {edited:,}, which decided {decided:,}."
    else:
        yield "No verdict was corrected in a review."


def _statistics(comparison: Comparison) -> Iterator[str]:
    if not comparison.whole.has_intervals:
        return
    noun = comparison.noun
    yield (
        f"A group's share is taken over all its words, lines or speakers. Its 95% interval comes "
        f"from {RESAMPLES:,} resamples of whole {noun} (the percentile bootstrap, expanded for "
        f"small samples), or is Wilson's for a share of the {noun} themselves."
    )
    if not all(group.has_intervals for group in comparison.all_groups):
        yield f"Groups of fewer than {LEAST_WORKS} {noun} have no interval."
    if comparison.tested:
        yield (
            "The interval of a difference combines those of its two groups, by Newcombe's method. "
            f"We made {counted(len(comparison.tested), 'comparison')}, with no correction for "
            "their number."
        )


def _accuracy(
    comparison: Comparison, config: Config, method: str, measured: dict[str, str]
) -> Iterator[str]:
    kinds = [
        k for k, _ in Counter(unit.result.kind for unit in comparison.whole.units).most_common()
    ]
    for kind in kinds:
        yield measured.get(kind) or f"Its makers have not measured its accuracy on {kind}s."
    shipped = Config()
    is_changed = config.pipelines.swaps(method) or any(
        getattr(config, key) != getattr(shipped, key) for key in ("rules", "gender", "reply_model")
    )
    if is_changed and any(kind in measured for kind in kinds):
        yield "That was measured with the default settings, which we changed."
