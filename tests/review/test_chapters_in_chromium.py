"""Files that are dropped together are what the command makes of a folder that holds them."""

from examples import prose
from playwright.sync_api import expect
from review_page import FAILS, PASSES

from speakingparts import Pipeline


def story(first, second):
    return prose(f"""
        At noon {first} went down to the quay, where {second} was mending a net.
        "Is the boat ready for the race?" asked {first}.
        "The mast is cracked, so we need a new one," said {second}.
    """).lstrip()


CHAPTERS = {"ch10.md": story("Ruth", "Clara"), "ch2.md": story("Tom", "Edwin")}


def drop(me, files):
    me.page.goto(me.served.url)
    me.choose("Choose files", *files.items())


def test_chapters_are_the_book_that_the_command_reads_and_share_its_corrections(me, save, tmp_path):
    drop(me, CHAPTERS)
    expect(me.page.locator(".headline")).to_contain_text(PASSES)
    expect(me.page.get_by_role("heading", level=1)).to_have_text("ch2 to ch10")
    expect(me.page.get_by_text("Read as one book")).to_have_text("Read as one book of 2 file(s): ch2.md, ch10.md.")  # fmt: skip
    for name, text in CHAPTERS.items():
        save(f"book/{name}", text)
    (result,) = Pipeline().run(tmp_path / "book")
    (book,) = me.served.library.opened
    assert me.served.library.reading(book).verdict.reason == result.verdict.reason

    me.press("Dismiss: about a man")
    expect(me.page.locator(".headline")).to_contain_text(FAILS)
    (result,) = Pipeline(edits=me.served.library.edits.path).run(tmp_path / "book")
    assert not result.verdict.passes


def test_a_new_draft_can_come_in_chapters(me):
    drop(me, CHAPTERS)
    expect(me.page.locator(".headline")).to_contain_text(PASSES)
    rewritten = CHAPTERS | {"ch11.md": story("Tom", "Clara")}
    me.choose("Compare with a new draft", *rewritten.items())
    expect(me.page.get_by_label("New draft").locator(":checked")).to_contain_text("ch2 to ch11")


def test_what_is_no_chapter_stays_a_file_of_its_own(me):
    drop(me, CHAPTERS | {"notes.md": story("Anna", "Mary")})
    expect(me.page.locator(".listing a")).to_have_text(["notes.md", "ch2 to ch10"])


def test_numbered_stories_are_no_book(me):
    drop(me, {"1-quay.md": story("Ruth", "Clara"), "2-yard.md": story("Tom", "Edwin")})
    expect(me.page.locator("#library")).to_contain_text("1 of 2 scripts pass")
