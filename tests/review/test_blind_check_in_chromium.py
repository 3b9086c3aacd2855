"""The blind check is sound: each answer counts once, and no verdict shows before it is done."""

import re

import pytest
from examples import screenplay
from playwright.sync_api import expect

SCENE = """
INT. ENGINE ROOM - NIGHT
ANNA: Is the {0} still leaking at the lower valve?
MARY: It is, and the spare gasket is the wrong size for that {0}.
ANNA: Then we cut a gasket from the rubber mat and fit it tonight.
MARY: I will fetch the shears, and you drain the {0} meanwhile.
"""
ENDING = "INT. OFFICE - DAY\nTOM: The board wants {} crowns by Friday, and we have none."
PUMP, BOILER = (screenplay(SCENE.format(thing)) for thing in ("pump", "boiler"))
VERDICT = re.compile("Passes|Fails")


@pytest.fixture
def new_tab(browser, served):
    """Opens a page, by default in a browser of its own."""
    expect.set_options(timeout=30_000)
    contexts = []

    def opened(path="", beside=None):
        if not beside:
            contexts.append(browser.new_context())
        tab = (beside.context if beside else contexts[-1]).new_page()
        tab.goto(f"{served.url}{path}?token={served.secret}")
        return tab

    yield opened
    for context in contexts:
        context.close()


def choose(tab, *files):
    payloads = [{"name": name, "mimeType": "", "buffer": text.encode()} for name, text in files]
    tab.locator("input[type=file]").set_input_files(payloads)


def start(tab, files, unit):
    choose(tab, *files)
    expect(tab.locator("#open-works")).to_contain_text(re.compile(rf"{len(files)} works?\."))
    tab.get_by_label(unit).check()
    tab.get_by_role("button", name="Start the check").click()


def answer(tab, heading, word="Yes"):
    expect(tab.get_by_role("heading", level=1)).to_have_text(f"Blind check: {heading}")
    tab.wait_for_load_state()
    tab.get_by_role("button", name=word, exact=True).click()


def compared(tab):
    return tab.get_by_role("definition").first


def test_one_answer_counts_once_among_five_drafts(new_tab):
    tab = new_tab("check")
    drafts = [("dock.txt", screenplay(SCENE.format("pump") + ENDING.format(n))) for n in range(5)]
    start(tab, drafts, "Exchanges")
    answer(tab, "1 of 1")
    expect(compared(tab)).to_have_text("1")


def test_the_figures_follow_the_open_files_and_say_when_they_are_a_part(new_tab, served):
    tab = new_tab("check")
    start(tab, [("pump.txt", PUMP), ("boiler.txt", BOILER)], "Whole works")
    answer(tab, "1 of 2")
    answer(tab, "2 of 2")
    expect(compared(tab)).to_have_text("2")
    new_tab().get_by_role("button", name="Close boiler.txt").click()
    expect(compared(tab)).to_have_text("1")
    expect(tab.locator("#agreement")).to_contain_text("only a part: 1 of the 2 answers")
    choose(tab, ("boiler.txt", BOILER))
    expect(compared(tab)).to_have_text("2")
    expect(tab.locator("#agreement")).not_to_contain_text("only a part")


def test_tabs_that_are_already_open_hide_their_verdicts(new_tab, served):
    tab = new_tab("check")
    choose(tab, ("pump.txt", PUMP))
    expect(tab.locator("#open-works")).to_contain_text("1 work.")
    work = served.library.opened[0].url[1:]
    others = [new_tab(work, beside=tab), new_tab(f"{work}/summary"), new_tab()]
    for other in others:
        expect(other.locator("body")).to_contain_text(VERDICT)
    tab.get_by_role("button", name="Start the check").click()
    for other in others:
        expect(other.locator("body")).to_contain_text("hidden")
        assert not VERDICT.search(other.content())


def test_after_a_restart_it_shows_no_verdict_and_offers_to_go_on(new_tab, served):
    tab, files = new_tab("check"), [("pump.txt", PUMP), ("boiler.txt", BOILER)]
    start(tab, files, "Whole works")
    answer(tab, "1 of 2")
    expect(tab.get_by_role("heading", level=1)).to_contain_text("2 of 2")
    tab.close()
    served.restart(served.library.edits.path)

    tab = new_tab()
    tab.get_by_role("link", name="Go on with the check").click()
    expect(tab.locator(".lead")).to_contain_text("You have answered 1 of 2")
    tab.wait_for_load_state()
    choose(tab, *files)
    expect(tab.get_by_role("heading", level=1)).to_contain_text("2 of 2")
    assert not VERDICT.search(new_tab().content())
    tab.get_by_role("button", name="Stop the check").click()
    expect(tab.locator("#agreement")).to_contain_text("Only 1 of the last sample's 2 were answered")
    expect(new_tab().locator("body")).to_contain_text(VERDICT)


def test_a_series_in_one_table_is_sampled_by_episode(new_tab):
    rows = [f"1.{n},Anna,Is the pump still leaking?\n1.{n},{other},It needs washer number {n}.\n" for n, other in enumerate(("Mary", "Thomas", "Susan"), 1)]  # fmt: skip
    tab = new_tab("check")
    start(tab, [("show.csv", "episode,speaker,text\n" + "".join(rows))], "Whole works")
    for number in (1, 2, 3):
        expect(tab.get_by_role("heading", level=1)).to_contain_text(f"{number} of 3")
        expect(tab.locator("#question")).to_contain_text("anywhere in this episode")
        assert tab.text_content("main").count("washer") == 1
        answer(tab, f"{number} of 3", "No" if "Thomas" in tab.text_content("main") else "Yes")
    expect(tab.get_by_role("definition")).to_contain_text(["3", "100%", "1.00"])
