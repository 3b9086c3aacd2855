"""Tables as LaTeX, for the booktabs package."""

from collections.abc import Sequence

from speakingparts.files.text import fold_space, printable

_BY_NAME = {
    "\\": "textbackslash",
    "~": "textasciitilde",
    "^": "textasciicircum",
    "<": "textless",
    ">": "textgreater",
    "|": "textbar",
}
# After the end of a row, a bare [ or * would be read as an argument of it.
_ESCAPES = str.maketrans(
    {mark: f"\\{mark}" for mark in "&%$#_{}"}
    | {mark: f"\\{name}{{}}" for mark, name in _BY_NAME.items()}
    | {mark: f"{{{mark}}}" for mark in "[]*"}
)
_LONGEST_UNWRAPPED = 45


def escape(text: str) -> str:
    r"""Make a text print as it is.

    >>> print(escape(r"$5 & a_b \input"))
    \$5 \& a\_b \textbackslash{}input
    """
    return printable(fold_space(text)).translate(_ESCAPES)


def latex_table(
    header: Sequence[str], rows: Sequence[Sequence[tuple[str, bool]]], caption: str
) -> str:
    """Return a table environment. Each cell is its text and whether that is a number."""
    columns = "".join(map(_alignment, zip(*rows, strict=True)))
    texts = [header, *([text for text, _ in row] for row in rows)]
    head, *body = (" & ".join(map(escape, row)) + r" \\" for row in texts)
    return "\n".join(
        [
            r"\begin{table}",
            r"\centering",
            rf"\caption{{{escape(caption)}}}",
            rf"\begin{{tabular}}{{{columns}}}",
            *(r"\toprule", head, r"\midrule", *body, r"\bottomrule"),
            r"\end{tabular}",
            r"\end{table}" + "\n",
        ]
    )


def _alignment(cells: Sequence[tuple[str, bool]]) -> str:
    if all(is_number for text, is_number in cells if text):
        return "r"
    return r"p{0.45\linewidth}" if max(len(text) for text, _ in cells) > _LONGEST_UNWRAPPED else "l"
