"""Stories as PDFs, set as books and word processors set them."""

from dataclasses import dataclass

from fpdf import FPDF

WIDTH, HEIGHT, LEADING = 420, 595, 14


@dataclass(frozen=True)
class Layout:
    font: str = "Times"
    indent: float = 0
    gap: float = 0
    is_justified: bool = False
    has_mirrored_margins: bool = False
    heads: str = "alternating"  # or "one", or "none"
    heading_size: float = 11
    rows_per_page: int = 34
    columns: int = 1


LAYOUTS = {
    "indented": Layout(indent=16, is_justified=True, has_mirrored_margins=True, heading_size=16),
    "block": Layout(font="Helvetica", gap=7, heads="one"),
    "flush": Layout(heads="none"),
    "two_columns": Layout(indent=12, columns=2),
}


class _Book(FPDF):
    def __init__(self, layout):
        super().__init__(unit="pt", format=(WIDTH * layout.columns, HEIGHT))
        self.core_fonts_encoding = "cp1252"
        self.layout, self.chapter, self.column = layout, "", layout.columns - 1
        self.depth = float("inf")

    def turn_over(self, opens_chapter=False):
        self.depth, self.column = 0, (self.column + 1) % self.layout.columns
        if not self.column:
            self.add_page()
            self.set_font(self.layout.font, size=11)
            self.print_heads(opens_chapter)
        shift = 18 * (self.page % 2) if self.layout.has_mirrored_margins else 0
        self.left = 50 + shift + WIDTH * self.column

    def print_heads(self, opens_chapter):
        if self.layout.heads == "one":
            self.text(150, 36, "The Long Way Round, by Ida Marsh")
            self.text(190, HEIGHT - 24, f"Page {self.page}")
        elif self.layout.heads == "alternating" and opens_chapter:
            self.text(205, HEIGHT - 24, str(self.page + 6))
        elif self.layout.heads == "alternating" and self.page % 2:
            self.text(170, 36, self.chapter.upper())
            self.text(360, 36, str(self.page + 6))
        elif self.layout.heads == "alternating":
            self.text(50, 36, str(self.page + 6))
            self.text(170, 36, "IDA MARSH")

    def heading(self, text):
        self.chapter = text
        self.turn_over(opens_chapter=True)
        self.set_font(self.layout.font, size=self.layout.heading_size)
        self.text(170, 90, text)
        self.set_font(self.layout.font, size=11)
        self.depth = 4 * LEADING

    def paragraph(self, text):
        indent, row, width, pages = self.layout.indent, [], 0, []
        space = self.get_string_width(" ")
        for word in text.split():
            length = self.get_string_width(word)
            if row and indent + width + length > WIDTH - 110:
                spare = WIDTH - 110 - indent - width + space
                pages.append(self.row(row, indent, spare if self.layout.is_justified else 0))
                indent, row, width = 0, [], 0
            row, width = [*row, word], width + length + space
        pages.append(self.row(row, indent, 0))
        self.depth += self.layout.gap
        return pages[0]

    def row(self, words, indent, spare):
        if self.depth >= self.layout.rows_per_page * LEADING:
            self.turn_over()
        left, top = self.left + indent, 66 + self.depth
        for word in words if spare else [" ".join(words)]:
            self.text(left, top, word)
            left += self.get_string_width(f"{word} ") + spare / max(len(words) - 1, 1)
        self.depth += LEADING
        return self.page


def typeset(paragraphs, layout):
    """Return a PDF, and the page on which each paragraph that is no heading starts."""
    book, pages = _Book(layout), []
    book.set_font(layout.font, size=11)
    for text in paragraphs:
        if text.startswith("Chapter ") and len(text) < 20:
            book.heading(text)
        else:
            pages.append(book.paragraph(text.encode("cp1252", "replace").decode("cp1252")))
    return bytes(book.output()), pages
