"""The review page says only what is true, in a writer's words, and keeps a person's place."""

import re
from dataclasses import replace

import pypdfium2
import pytest
from examples import SAMPLE, screenplay
from playwright.sync_api import expect
from review_page import ABOUT_TOM, DOUBTFUL, FAILS, IN_DOUBT, OPENING, PASSES, PASSING, PUMP, pdf_of

from speakingparts.bechdel.verdict import Question, QuestionKind
from speakingparts.review.reading import Reading

BREAD = """
INT. GALLEY - DAY
RUTH: Is there any flour left in the galley for the morning bread?
MARY: Half a sack, but the damp has got into the bottom of it.
RUTH: Sift what is dry, and we will bake flat loaves tonight.
MARY: I will light the oven as soon as the kettle has boiled.
"""


def focused(me):
    return me.page.locator(":focus")


def with_a_question_about(monkeypatch, words):
    """Have the page ask whether two women talk where these words are, until that is answered."""
    asked = Reading.questions.func

    def questions(reading):
        if reading.work.rulings:
            return asked(reading)
        (found,) = (e for e in reading.verdict.exchanges if words in e.speeches[0].text)
        return (Question("Do they talk to each other?", QuestionKind.EXCHANGE, exchange=found),)

    monkeypatch.setattr(Reading, "questions", property(questions))


def test_saying_that_two_women_talk_says_nothing_of_the_subject(me, monkeypatch):
    with_a_question_about(monkeypatch, "Has Tom told you")
    me.open(screenplay(OPENING + ABOUT_TOM.strip()))
    asked = me.page.locator(".asked")
    expect(asked.get_by_role("button")).to_have_text(["Yes, they talk", "No, not to each other"])
    expect(asked).to_contain_text("cannot make it pass")
    me.finds_it_accessible()
    me.press("Yes, they talk")
    me.is_told("is a conversation between two women. Verdict: Fails.")
    me.sees(FAILS)


def test_if_no_man_is_mentioned_the_subject_is_asked_next(me, monkeypatch):
    with_a_question_about(monkeypatch, "bilge pump")
    me.open(PASSING)
    me.press("Yes, they talk")
    me.sees(IN_DOUBT)
    expect(me.page.locator("#reason")).to_contain_text("not settled what about")
    expect(focused(me)).to_contain_text("about something other than a man")
    me.press("Yes, it counts")
    me.sees(PASSES)


def test_no_button_is_offered_that_could_only_give_an_error(me, monkeypatch):
    me.open(PASSING)
    me.speaker_of("fetch the shears").click()
    expect(me.page.get_by_role("dialog")).to_contain_text("Who says this?")
    expect(me.page.get_by_role("button", name="Mark an exchange")).to_have_count(0)
    me.press("Cancel")
    me.speaker_of("The harbour board").click()
    me.press("Mark an exchange from this line…")
    expect(me.page.get_by_label("Its last line").locator("option").first).to_contain_text("MARY")
    me.finds_it_accessible()

    verdict = Reading.verdict.fget
    monkeypatch.setattr(Reading, "verdict", property(lambda one: replace(verdict(one), women=("ANNA",))))  # fmt: skip
    me.page.reload()
    expect(me.page.get_by_role("article").get_by_role("button")).to_have_text(["Dismiss: not a conversation"])  # fmt: skip


def test_a_place_in_a_pdf_leads_with_the_printed_page(me):
    scenes = (OPENING, OPENING.replace("OFFICE", "BANK"), PUMP.format("MARY"), ABOUT_TOM)
    heads = ("", "2.", "3.", "4.")  # as is usual, the first page bears no number
    pages = [f"{head:>60}\n\n\n{screenplay(s)}" for head, s in zip(heads, scenes, strict=True)]
    me.open(pdf_of("\n" * 9 + "THE HARBOUR\n\nSecond draft", *pages), "harbour.pdf")
    expect(me.page.locator("[data-deciding]")).to_contain_text("Page 3 (PDF page 4, INT. ENGINE")
    me.page.get_by_label("Go to page").select_option("Page 1 (PDF page 2)")
    expect(me.page.locator(".here")).to_have_text("INT. OFFICE - DAY")
    assert (
        me.served.library.reading(me.served.library.opened[0]).verdict.exchange_rows()[0].page == 4
    )


@pytest.mark.parametrize(("name", "head", "colon"), [("a.txt", "", ": "), ("a.tsv", "speaker\ttext\n", "\t")])  # fmt: skip
def test_an_aside_in_a_label_is_shown(me, name, head, colon):
    talk = "KIRA [on radio]: Is the pump leaking?\nDAX: It is.\nKIRA: Mend it.\nDAX: I will.\n"
    me.open(head + talk.replace(": ", colon), name)
    expect(me.page.locator(".paragraph", has_text="pump leaking")).to_contain_text("[on radio]")


def test_search_finds_what_is_on_the_screen_whatever_the_dash_or_quote_mark(me):
    me.open(PASSING + screenplay("ANNA: It’s In‑Yun—or “In‑ Yun”… a co\u00adincidence."))
    for typed, found in (("in-yun", 2), ("yun--or", 1), ("it's", 1), ('yun"...', 1), ("coinci", 1), ("a (b", "None")):  # fmt: skip
        me.page.get_by_label("Search the text").fill(typed)
        expect(me.page.get_by_role("search").locator("output")).to_have_text(f"{found} found")
        me.page.get_by_label("Search the text").fill("")
        expect(me.page.get_by_role("search").locator("output")).to_be_empty()


def test_why_this_gender_says_what_decided_it(me):
    action = "\n".join(f"John picks up the {thing}. She is tired." for thing in ("mop", "pail", "net", "oar"))  # fmt: skip
    me.open(PASSING + "\n" + screenplay(f"INT. HOLD - DAY\n{action}"))
    me.tab("Characters")
    expect(me.character("MARY")).to_contain_text("Why this gender: The name is usually a woman’s.")
    # The name says one thing and the action another. Only what decided it is told.
    told = {"female": "The text says “she”", "male": "The name is usually a man’s."}
    why, gender = me.character("JOHN").inner_text(), me.page.get_by_label("Gender of JOHN").input_value()  # fmt: skip
    assert [one for one in told if told[one].lower() in why.lower()] == [gender], why
    assert not re.search("×|%.*called|pronoun:", me.page.inner_text("#cast"))
    me.page.get_by_label("Gender of MARY").select_option("man")
    expect(me.character("MARY")).to_contain_text("A correction says so.")


def test_no_message_needs_a_terminal_and_a_wrong_kind_can_be_put_right(me):
    me.open(PASSING)
    me.page.get_by_label("This file was read as a").select_option("novel")
    me.press("Read again")
    expect(me.page.get_by_role("heading", name="could not be read as a novel")).to_be_visible()
    assert not re.search("--|`", me.page.inner_text("main"))
    me.finds_it_accessible()
    me.press("Read it as whatever it looks like")
    me.sees(PASSES)

    me.open("".join(f"Speaker {n % 2 + 1}: Is the pump leaking on deck {n}?\n" for n in range(8)), "call.txt")  # fmt: skip
    expect(me.page.locator("#evidence-panel")).to_contain_text("anonymous")
    assert not re.search("--|`", me.page.text_content(".findings-pane"))


def test_a_colleagues_corrections_are_taken_in_and_name_their_place_and_speakers(me, tmp_path):
    me.open(PASSING)
    me.press("Dismiss: about a man")
    told = re.compile(r"Line \d+, ANNA and MARY: The exchange “Is the bilge pump")
    me.is_told(told)
    sent = me.page.request.get(f"{me.page.url}/corrections").body()

    me.served.restart(tmp_path / "another person.json")
    me.open(PASSING)
    me.sees(PASSES)
    me.tab("Corrections")
    for _ in range(2):
        me.choose("Take in a colleague’s", ("harbour edits.json", sent))
        me.is_told("Took in 1 correction from harbour edits.json. They apply to harbour.txt.")
    me.sees(FAILS)
    expect(me.page.locator(".correction")).to_contain_text(told)
    assert len(me.served.library.opened) == len(me.served.library.edits.read()) == 1
    me.finds_it_accessible()
    me.choose("Take in a colleague’s", ("cut.json", sent[:80]))
    me.is_told("cut.json: It is no whole file of edits")


@pytest.mark.parametrize("width", [1200, 375])
def test_back_after_show_in_the_text_stays_in_the_work(me, width):
    me.page.set_viewport_size({"width": width, "height": 667})
    me.open(PASSING)
    work, link = me.page.url, me.page.get_by_role("link", name="Show in the text")
    # On a busy machine, the frames that the link asks for are drawn only after the step back.
    me.page.evaluate("() => { window.late = []; requestAnimationFrame = (draw) => late.push(draw) }")  # fmt: skip
    link.click()
    expect(me.page.locator(".here")).to_be_focused()
    me.page.go_back()
    assert me.page.url == work
    expect(link).to_be_focused()
    me.page.evaluate("() => { while (late.length) late.shift()() }")
    expect(link).to_be_in_viewport()


@pytest.mark.parametrize("keys", [["Control+z"], ["Tab", "Enter"]])
def test_undo_is_at_hand_by_keyboard_and_gives_the_focus_back(me, keys):
    me.open(DOUBTFUL)
    yes = me.page.get_by_role("button", name="Yes, a woman", exact=True)
    yes.press("Enter")
    me.sees(PASSES)
    for key in keys:
        me.page.keyboard.press(key)
    me.sees(IN_DOUBT)
    expect(yes).to_be_focused()


def test_dismissing_the_deciding_exchange_moves_to_the_next(me):
    me.open(screenplay(OPENING + PUMP.format("MARY") + OPENING + BREAD).replace("\n\n\n", "\n"))
    here, card = me.page.locator(".here"), me.page.locator("[data-deciding]")
    other = "flour" if "bilge" in here.text_content() else "bilge"
    me.press("Dismiss: not a conversation", within=card)
    expect(me.page.locator("#text .opens")).to_have_count(1)  # the text comes after the verdict
    expect(here).to_contain_text(other)
    expect(here).to_be_in_viewport()
    expect(card).to_be_focused()


def test_a_prose_play_reflows_and_verse_keeps_its_lines(me):
    def lines_of(*speech):
        said = "\n".join(speech)
        play = "".join(f"{name}.\n{said}\n\n" for name in ("ANNA", "MARY") * 6)
        me.open(
            f"ACT I\n\nSCENE I. A quay.\n\n[Enter ANNA and MARY.]\n\n{play}", f"{len(said)}.txt"
        )
        first = me.page.locator("#text q").first
        expect(first).to_contain_text(speech[0], use_inner_text=True)  # empty until it is laid out
        return first.inner_text().splitlines()

    assert len(lines_of("The tide is out, and all the boats", "are lying on the mud, which is where", "I left them.")) == 1  # fmt: skip
    assert len(lines_of("The tide is out, the boats lie on the mud,", "And no wind stirs the pennant at the mast.")) == 2  # fmt: skip


def test_a_folder_of_episodes_has_totals_seasons_search_and_a_summary(me):
    def episode(number, scene):
        lines = (OPENING + scene).replace("the ", f"the {number} ").splitlines()
        return "\n".join(line for line in lines if ": " in line)

    scenes = {"1E01": PUMP.format("MARY"), "1E02": ABOUT_TOM, "2E01": BREAD}
    me.page.goto(me.served.url)
    me.choose("Choose files", *((f"ferry.S0{n}.txt", episode(n, s)) for n, s in scenes.items()))
    ferry = me.page.get_by_role("region", name="Ferry")
    expect(ferry).to_contain_text("2 of 3 episodes pass")
    expect(ferry.locator(".shares tbody tr")).to_have_text(
        [re.compile(one) for one in (r"Season 1\s*21", r"Season 2\s*11", r"All episodes\s*32")]
    )
    me.finds_it_accessible()
    me.page.get_by_label("Search your scripts").fill("fails")
    expect(ferry.locator(".listing a:visible")).to_have_text(["ferry.S01E02.txt"])
    me.follow("Summary of the series")
    me.sees("2 of 3 episodes pass the Bechdel test")
    expect(me.page.get_by_role("main")).to_contain_text("Episodes that fail: ferry.S01E02.txt")
    me.finds_it_accessible()


@pytest.mark.slow
def test_a_table_of_episodes_has_the_same_and_its_voices(me):
    me.open((SAMPLE / "tv/night_ferry.csv").read_text(), "ferry.csv")
    expect(me.page.locator("#seasons")).to_contain_text("All episodes")
    me.page.get_by_label("Search the episodes").fill("no such episode")
    expect(me.page.locator("#episodes a:visible")).to_have_count(0)
    me.page.locator("summary", has_text="Voices").click()
    expect(me.page.locator("#voices")).to_contain_text("told apart")
    me.follow("One-page summary")
    expect(me.page.get_by_role("main")).to_contain_text("All episodes")


def long_talk(speeches):
    parts = "valve gasket hose flange strainer piston handle washer bolt".split()  # noqa: SIM905
    greetings = ["Hello.", "Hi.", "Good morning.", "Morning.", "Thanks.", "Okay.", "Right.", "Yes."]
    said = [*greetings, *(f"The {part} of the pump needs oil before we sail tonight." for part in parts), "Good."]  # fmt: skip
    lines = [f"{'MARY' if n % 2 else 'ANNA'}: {line}" for n, line in enumerate(said)]
    return screenplay(OPENING + "INT. ENGINE ROOM - NIGHT\n" + "\n".join(lines[speeches]))


def test_comparing_drafts_leads_with_what_changed_and_a_cut_is_a_change(me):
    me.open(long_talk(slice(None)))
    me.choose("Compare with a new draft", ("harbour.txt", long_talk(slice(8, 10))))
    expect(me.page.locator(".changes")).to_contain_text(re.compile(r"ANNA and MARY.*cut from 1\d speeches to 2"))  # fmt: skip
    expect(me.page.get_by_role("row", name="ANNA woman")).to_be_visible()
    expect(me.page.get_by_role("row", name="JOHN man")).to_be_hidden()
    me.finds_it_accessible()


def test_the_summary_shows_why_it_passes_and_which_draft_it_is_of(me):
    drafts = []
    for speeches in (slice(None), slice(16)):
        me.open(long_talk(speeches))
        me.follow("One-page summary")
        expect(me.page.locator(".excerpt")).to_contain_text("The piston of the pump needs oil")
        drafts.append(me.page.get_by_text("This draft:").inner_text())
    assert re.search(r"saved \d+ \w+ \d{4}.*spoken words, fingerprint \w+", drafts[0])
    assert drafts[0] != drafts[1]
    assert len(pypdfium2.PdfDocument(me.page.pdf())) == 1


@pytest.mark.slow
def test_every_tab_is_legible_on_a_dark_screen(me):
    me.page.emulate_media(color_scheme="dark")
    try:
        me.open(screenplay(OPENING + ABOUT_TOM + PUMP.format("KESTREL")))
        assert me.page.evaluate("getComputedStyle(document.body).backgroundColor") != "rgb(255, 255, 255)"  # fmt: skip
        for tab in ("Evidence", "Voices"):
            me.tab(tab)
            me.finds_it_accessible()
    finally:
        me.page.emulate_media(color_scheme="light")
