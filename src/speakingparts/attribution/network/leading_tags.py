"""Speech tags that come before their quotation."""

from speakingparts.attribution.network.subjects import Tag, skip_adverbs, subject_at
from speakingparts.attribution.network.text import MarkedText
from speakingparts.language.lexicon import WORDS
from speakingparts.language.words import is_role
from speakingparts.readers.novel.book import Paragraph


def tag_above(text: MarkedText, above: Paragraph, paragraph: Paragraph) -> Tag | None:
    """Read a tag that ends the paragraph before: `Then Ann said:`."""
    opens_with_speech = paragraph.quotations[0].start - paragraph.start <= 2
    if not opens_with_speech or text.book.text[above.end - 1] not in ":,-—":
        return None
    start = above.quotations[-1].end if above.quotations else above.start
    narration = range(text.index(start), text.index(above.end))
    return leading_tag(text, narration, opens_paragraph=True) if narration else None


def leading_tag(text: MarkedText, narration: range, opens_paragraph: bool) -> Tag | None:
    """Read `Ann looked at Tom, and said, "..."`: the subject of the last speech verb."""
    last = narration[-1]
    if text.gap_before(last + 1)[:1] in ".!?":
        return None
    first = next((i for i in reversed(narration) if text.tokens[i].opens), narration.start)
    if first == narration.start and not opens_paragraph and not text.tokens[first].capitalised:
        return None  # the tag of the quotation before
    words = range(first, last + 1)
    verb = next(
        (
            i
            for i in reversed(words)
            if text.word(i) in WORDS["speech_verbs"] or text.word(i) in WORDS["leading_verbs"]
        ),
        None,
    )
    if verb is None:
        return None
    return _subject_of(text, verb, first)


def _subject_of(text: MarkedText, verb: int, first: int) -> Tag | None:
    """Return the subject just before a verb, or else the last one of a main clause."""
    subjects = [
        tag
        for i in range(first, verb)
        if text.word(i - 1) not in WORDS["short_prepositions"] or not text.tokens[i].joined
        if i in text.names or text.word(i) in ("he", "she", "i") or _opens_clause(text, i, first)
        if (tag := subject_at(text, i, range(first, verb), text.word(verb), leads=True))
    ]

    acting = [tag for tag in subjects if _verb_of(text, tag, verb) is not None]
    if acting and _verb_of(text, acting[-1], verb) == verb:
        return acting[-1]
    main = [
        tag
        for tag in subjects
        if text.word(tag.first - 1) not in WORDS["subordinators"]
        or not text.tokens[tag.first].joined
        if not tag.is_description or tag.first == first or is_role(text.word(tag.stop - 1))
    ]
    sure = [
        tag
        for tag in main
        if _verb_of(text, tag, verb) is not None
        or (
            tag.name
            and text.word(tag.first - 1) in WORDS["conjunctions"]
            and text.gap_before(tag.stop)
        )
    ]
    return sure[-1] if sure else next(iter(main or subjects), None)


def _verb_of(text: MarkedText, subject: Tag, speech_verb: int) -> int | None:
    """Return the verb that follows a subject with no comma between them."""
    after = skip_adverbs(text, subject.stop)
    is_verb = after == speech_verb or after in text.verbs
    return after if is_verb and text.tokens[subject.stop].joined else None


def _opens_clause(text: MarkedText, index: int, sentence_start: int) -> bool:
    if index == sentence_start:
        return True
    could_be_subject = index in text.names or text.word(index) in ("the", "his", "her", "he", "she")
    follows_break = not text.tokens[index].joined or text.word(index - 1) in WORDS["conjunctions"]
    return could_be_subject and follows_break
