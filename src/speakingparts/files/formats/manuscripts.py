"""Manuscripts in LaTeX, AsciiDoc, Org, Ink, Markdown and TEI, without what is not story.

Markup, comments and notes go. A heading becomes `# Title` and a scene break `* * *`, as in the
other formats. Except in TEI, each paragraph starts on the line where the file has it.
"""

import re
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from xml.etree.ElementTree import Element

from speakingparts.errors import InputError
from speakingparts.files.formats.dialogue_files import is_tei
from speakingparts.files.markup import parse_xml, without_namespaces
from speakingparts.files.source import Extracted, Source

# Stands for a line end that was taken out, until the end of its paragraph makes up for it.
_OWED = "\0"
_SNIFFED = 8192

Rule = tuple[str, str | Callable[[re.Match[str]], str]]


def _block(opening: str, closing: str) -> str:
    """Match up to the closing. Stopping at the next opening keeps unclosed ones linear."""
    return rf"{opening}(?s:(?!{opening}).)*?{closing}"


def _rewritten(text: str, rules: Sequence[Rule]) -> str:
    """Replace each pattern in turn, and keep the count of lines."""
    text = re.sub(r"\r\n?", "\n", text)
    for pattern, replacement in rules:

        def replace(match: re.Match[str], by: str | Callable[..., str] = replacement) -> str:
            new = match.expand(by) if isinstance(by, str) else by(match)
            return _OWED * (_count_lines(match[0]) - _count_lines(new)) + new

        # A line may start with the line ends that are owed.
        text = re.sub(re.sub(r"^\^", "^\0*+", pattern), replace, text, flags=re.MULTILINE)
    return text


def _count_lines(text: str) -> int:
    return text.count("\n") + text.count(_OWED)


def _settled(text: str) -> Extracted:
    """Put the line ends that are owed where they part no paragraph, and headings on their own."""
    lines: list[str] = []
    owed = 0
    for line in text.split("\n"):
        content = line.replace(_OWED, "").strip()
        owed += line.count(_OWED)
        if not content or not lines or not lines[-1]:
            lines += [""] * owed
            owed = 0
        lines.append(content)
    return Extracted("\n".join(lines))


_ASCIIDOC: Sequence[Rule] = (
    (_block(r"^/{4,}$", r"^/{4,}$"), ""),
    (r"^(?://|:[\w!-]+:|(?:image|include|ifn?def|endif|toc)::|(?:NOTE|TIP|TODO): ).*\n?", ""),
    (r"^(?:\[.*\]|[-_=*+]{4,}|<<<)$", ""),
    (r"^'''$", "* * *"),
    (r"^={1,6} ", "# "),
    (r"footnote:\w{0,40}\[[^\[\]]*\]| \+$", ""),
    (r"(?:https?|link|xref):\S{0,300}?\[([^\[\]]*)\]", r"\1"),
    ('"`', "“"),
    ('`"', "”"),
    ("'`", "‘"),
    ("`'", "’"),
)
_ORG: Sequence[Rule] = (
    (_block(r"(?i:^[ \t]*#\+begin_(?:comment|src|export))", r"(?i:#\+end_\w+)"), ""),
    (_block(r"^[ \t]*:(?:PROPERTIES|LOGBOOK):", ":END:"), ""),
    # A heading that is not for export, with all under it.
    (r"^(\*+) (?:COMMENT\b.*|.*:noexport:\S*)(?:\n(?!\*+ ).*|\n\1\*.*)*+", ""),
    (r"^[ \t]*(?:#[+ ]|\[fn:[\w-]+\]|(?:SCHEDULED|DEADLINE|CLOSED):).*\n?", ""),
    (r"\[fn:[^\[\]]*\]", ""),
    (r"\[\[(?:[^\[\]]*\]\[)?([^\[\]]*)\]\]", r"\1"),
    (r"^\*+ (?:TODO |DONE )?(?=\S)(?!\* \*)(.*?)(?: :[\w:@]+:)?$", r"# \1"),
    (r"(?<![\w/:<])/(\w[^/\n]{0,200})/(?!\w)", r"_\1_"),
)
# Ink's branches are read in the order of the file, and of alternatives the first.
_INK: Sequence[Rule] = (
    (_block(r"/\*", r"\*/") + r"|//.*|#.*", ""),
    (r"^[ \t]*(?:VAR |CONST |LIST |INCLUDE |EXTERNAL |TODO|~).*", ""),
    (r"^[ \t]*=.*", "* * *"),
    (r"(?:->|<-).*|<>|</?[ib]>", ""),
    (r"\{[^{}:\n]*:([^{}|\n]*)[^{}\n]*\}", r"\1"),
    (r"\{[^{}\n]*\}|\{.*|\}|\[[^\[\]\n]*\]|^[ \t]*-.{0,60}:[ \t]*$", ""),
    (r"^(?!\* \* \*$)[-*+ \t]+(?:\(\w+\))?", ""),
)


def extract_asciidoc(source: Source) -> Extracted:
    """Return the story in an AsciiDoc file."""
    return _settled(_rewritten(source.text, _ASCIIDOC))


def extract_org(source: Source) -> Extracted:
    """Return the story in an Org file."""
    return _settled(_rewritten(source.text, _ORG))


def extract_ink(source: Source) -> Extracted:
    """Return the story in an Ink file, where each line is a paragraph."""
    lines = _settled(_rewritten(source.text, _INK)).text.split("\n")
    numbers = tuple(number for number in range(1, len(lines) + 1) for _ in range(2))
    return Extracted("\n\n".join(lines), source_lines=numbers)


# An argument in braces, with two more levels within it.
_GROUP = r"\{(?:[^{}]++|\{(?:[^{}]++|\{[^{}]*+\})*+\})*+\}"
_OPTIONS = r"\*?(?:\[[^\[\]\n]*\])*"
_DEFINITION = (
    rf"\\(?:(?:re)?newcommand\*?|providecommand|def)\{{?\\(?P<name>[A-Za-z]+)\}}?"
    rf"(?P<arguments>(?:\[[^\[\]\n]*\]|#\d)*)(?P<body>{_GROUP})"
)
# Commands whose arguments are no story, and those that have none and print nothing.
_NO_STORY = (
    r"(?:foot|end|side|margin)note|marginpar|todo|comment|label|index|cite\w*|\w*ref|epigraph"
    r"|[vh]space|include\w*|input|subfile|usepackage|\w*pagestyle|set\w+|add\w+|title|author|date"
    r"|mark(?:both|right)|begin|end|color|fontsize|rule"
)
_SILENT = (
    r"(?:no)?indent|par|item|center\w*|ragged\w+|\w+(?:skip|page|break|matter|size|shape|series"
    r"|family|font|fill)|(?i:huge|large)|small|tiny|em|it|bf|sc|sl|maketitle|tableofcontents"
    r"|xspace|protect|relax|q?quad|newline"
)
_ACCENTS = dict(zip("'`^\"~=cv", "\u0301\u0300\u0302\u0308\u0303\u0304\u0327\u030c", strict=True))
_LATEX: Sequence[Rule] = (
    (r"\A(?s:.*?)\\begin\{document\}|\\end\{document\}(?s:.*)", ""),
    *(
        (_block(rf"\\begin\{{{name}\}}", rf"\\end\{{{name}\}}"), "")
        for name in ("comment", "titlepage", "figure", "dedication", "abstract")
    ),
    (_block(r"\\iffalse\b", r"\\fi\b"), ""),
    (
        r"\\\w*(?:scene\w*|(?:plain|fancy|pf|section)break|asterism|dinkus)\b(?:\{.{0,40}\})?",
        "* * *",
    ),
    # Plays and screenplays, as the packages dramatist and screenplay set them.
    (r"\\begin\{dialogue\}(?:\[[^\[\]\n]*\])?\{([^{}\n]*)\}", r"\1:"),
    (r"\\([a-z]+)speaks\b", lambda m: f"{m[1].title()}:"),
    (rf"\\(?:[sS]tage[dD]ir\w*|direct|paren)({_GROUP})", r"[\1]"),
    (rf"\\(int|ext)slug{_OPTIONS}({_GROUP})", lambda m: f"{m[1]}. {m[2]}".upper()),
    (rf"\\Character{_OPTIONS}(?:{_GROUP})*", ""),
    (rf"\\(?:{_NO_STORY})\b{_OPTIONS}(?:{_GROUP}{_OPTIONS})*", ""),
    (rf"\\(?:\w*chapter|part|(?:sub)*section){_OPTIONS}({_GROUP})(?:{_GROUP})?", r"# \1"),
    # Any command that sets a name before a sentence, at the start of a line, makes a cue.
    (r"^\\(?!emph|textit|enquote|say)\w+\{([A-Z][\w .]{0,30})\}(?= ?\{?[A-Z][a-z' ])", r"\1: "),
    (rf"\\(?:enquote|say|textquote|dialogue)({_GROUP})", r"“\1”"),
    (r"\\([`'^\"~=]|[cv](?=\{))\{?\\?([A-Za-z])\}?", lambda m: m[2] + _ACCENTS[m[1]]),
    (r"\\(?:l?dots|textellipsis)\b", "…"),
    (r"---|\\textemdash\b", "—"),
    (rf"\\(?:{_SILENT})\b|\\[-/@]|\$[^$\n]{{0,40}}\\[^$\n]{{0,40}}\$", ""),
    (rf"\\[A-Za-z]++{_OPTIONS}(?=\{{[^}}])", ""),
    # A macro from another file, without arguments, most often stands for a name.
    (r"^\\[A-Za-z]+[ \t]*$", ""),
    (r"\\([A-Za-z])([A-Za-z]*)", lambda m: m[1].upper() + m[2]),
    (rf"\\\\{_OPTIONS}|\\[ ,;]|~", " "),
    (r"\\([%&$#_])|[{}]", r"\1"),
    ("``", "“"),
    ("''(?!')", "”"),
    ("`", "‘"),
)
# In characters: a longer definition is layout, and no name or phrase.
_LONGEST_MACRO = 80
_FEWEST_WORDS = 50


def is_latex(source: Source) -> bool:
    """Tell a whole LaTeX document under any name."""
    return re.search(r"^\\documentclass\b", source.text[:_SNIFFED], re.MULTILINE) is not None


def extract_latex(source: Source) -> Extracted:
    """Return the story in a LaTeX file. Its own macros for names, or for cut text, are followed."""
    text = _rewritten(source.text, [(r"^[ \t]*%.*\n?|(?<!\\)%.*", "")])
    macros = {
        found["name"]: found
        for found in re.finditer(_DEFINITION, text)
        if len(found["body"]) <= _LONGEST_MACRO and "#" not in found["body"]
    }

    def expanded(use: re.Match[str]) -> str:
        macro = macros.get(use[1])
        return macro["body"] if macro and not macro["arguments"] else use[0]

    cuts = "|".join(name for name, macro in macros.items() if macro["arguments"]) or "iffalse"
    own: list[Rule] = [
        (_DEFINITION, ""),
        (rf"\\(?:{cuts}){_GROUP}", ""),
        (r"\\([A-Za-z]+)", expanded),
    ]
    story = _settled(_rewritten(text, [*own, *_LATEX]))
    includes_files = re.search(r"\\(?:include|input|subfile)\{", text)
    if includes_files and len(story.text.split()) < _FEWEST_WORDS:
        cause = "It is LaTeX that only includes other files"
        raise InputError(source.path, cause, "Give the folder of its chapters")
    return Extracted(unicodedata.normalize("NFC", story.text))


_NOT_MARKDOWN_STORY = re.compile(
    "|".join(
        (
            r"\A\s*(?P<fence>---|\+\+\+)\s*\n[\w\"#-]{1,40} ?[:=]"
            r"(?s:.*?)^(?:(?P=fence)|\.\.\.)\s*$",
            r"\A\{\s*\"(?s:.*?)^\}(?=\s*[^\s,\]{}])",
            _block("<!--", "-->"),
            _block("^```", "^```"),
            _block("%%", "%%"),
            _block(r"\{>>", r"<<\}"),
            _block(r"\{--", r"--\}"),
            r"\{\+\+|\+\+\}|\{[{%][^{}\n]*[}%]\}|\{[#.:][^{}\n]*\}",
            r"^\[[^\[\]\n]+\]:.*|\[\^[^\[\]\n]+\]|\^\[[^\[\]]*\]|!\[[^\[\]]*\]\([^()\n]*\)",
            r"</?(?:a|b|i|u|p|em|br|img|div|span|small|strong|center|su[bp])\b[^<>\n]*>|&nbsp;|\u200b",
            r"\[(?P<label>[^\[\]]*)\]\([^()\s]*\)(?P<after>\S{0,9})",
            r"\[\[(?:[^\[\]|\n]*\|)?(?P<page>[^\[\]\n]*)\]\](?P<next>\S{0,9})",
            r"^#+(?=[ \t]*\r?\n\S)",  # an empty heading, as at each page of a picture book
            r"(?P<rule><hr ?/?>)",
        )
    ),
    re.MULTILINE,
)


def without_markdown(text: str) -> str:
    """Put spaces for front matter, comments, notes, tags and addresses, so that no offset moves.

    >>> without_markdown("<!-- cut -->Ask [Ann](/ann)'s aunt.[^1]").split()
    ['Ask', "Ann's", 'aunt.']
    """

    def blanked(match: re.Match[str]) -> str:
        kept = "***" if match["rule"] else "".join(filter(None, match.groups()[1:]))
        return re.sub(r"[^\r\n]", " ", match[0][: len(match[0]) - len(kept)]) + kept

    return _NOT_MARKDOWN_STORY.sub(blanked, text)


_TEI_APPARATUS = frozenset({"teiHeader", "front", "back", "note", "fw", "del", "sic", "figure"})
_TEI_BLOCKS = frozenset({"p", "ab", "lg", "div", "head", "trailer", "item"})
_QUOTE_MARKS = tuple("\"“‘'«—–-")


def is_tei_prose(source: Source) -> bool:
    """Tell a novel from a play, whose speeches outnumber the paragraphs outside them."""
    if not is_tei(source.text):
        return False
    body = source.text.rpartition("teiHeader>")[2]
    speeches, paragraphs = (len(re.findall(rf"<(?:\w+:)?{t}[\s>]", body)) for t in ("sp", "p"))
    return 10 * speeches < paragraphs


def extract_tei(source: Source) -> Extracted:
    """Return the body of a novel in TEI. Speech that only `<q>` or `<said>` marks gets quotes."""
    root = without_namespaces(parse_xml(source.path, source.data, paragraphs=["p"]))
    blocks = (" ".join(block.split()) for block in "".join(_tei_text(root, False)).split(_OWED))
    return Extracted("\n\n".join(filter(None, blocks)) + "\n")


def _tei_text(element: Element, in_speech: bool) -> Iterator[str]:
    tag = element.tag
    if tag in _TEI_APPARATUS or element.get("type") == "notes":
        return
    is_speech = tag in ("q", "said") and element.get("direct") != "false"
    marks = ("", "")
    if is_speech and not "".join(element.itertext()).lstrip().startswith(_QUOTE_MARKS):
        marks = ("‘", "’") if in_speech else ("“", "”")
    elif tag in _TEI_BLOCKS:
        marks = (f"{_OWED}# " if tag == "head" else _OWED, _OWED)
    elif tag == "milestone":
        marks = (f"{_OWED}* * *", _OWED)
    elif tag in ("l", "lb") and element.get("break") != "no":
        marks = (" ", " ")
    yield marks[0] + (element.text or "")
    for child in element:
        yield from _tei_text(child, in_speech or is_speech)
        yield child.tail or ""
    yield marks[1]
