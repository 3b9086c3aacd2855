"""All that a person can do on the review page, in Chromium against the real server."""

import json
import queue
import re
import threading
import webbrowser

import pypdfium2
import pytest
from examples import prose, screenplay
from playwright.sync_api import TimeoutError as BrowserTimeoutError
from playwright.sync_api import expect
from review_page import (
    ABOUT_TOM,
    DOUBTFUL,
    FAILING,
    FAILS,
    IN_DOUBT,
    OPENING,
    PASSES,
    PASSING,
    PUMP,
    Person,
    pdf_of,
)

from speakingparts import Pipeline
from speakingparts.files import limits
from speakingparts.review.server import shown_in_browser


def test_a_dropped_file_shows_progress_and_then_its_verdict(me, monkeypatch):
    me.page.goto(me.served.url)
    me.finds_it_accessible()
    pipeline, may_go_on = me.served.library.pipeline, threading.Event()
    parse = pipeline.parse_document
    monkeypatch.setattr(
        pipeline, "parse_document", lambda *given: may_go_on.wait() and parse(*given)
    )
    me.page.evaluate(
        """text => {
            const dataTransfer = new DataTransfer();
            dataTransfer.items.add(new File([text], "harbour.txt"));
            document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
        }""",
        PASSING,
    )
    expect(me.page.get_by_role("progressbar", name="Progress")).to_be_visible()
    may_go_on.set()
    me.sees(PASSES)
    expect(me.page.get_by_role("article")).to_contain_text("Is the bilge pump still leaking")
    assert not re.search(r"\bT[123]\b|p_pass|p_valid", me.page.text_content("body"))


def test_an_unreadable_file_says_why_and_stops_no_other(me):
    me.page.goto(me.served.url)
    me.choose("Choose files", ("empty.txt", ""), ("harbour.txt", PASSING))
    expect(me.page.get_by_role("row", name="harbour.txt")).to_contain_text("Passes")
    me.press("Close harbour.txt")
    expect(me.page.get_by_role("row", name="harbour.txt")).to_have_count(0)
    me.follow("empty.txt")
    expect(me.page.locator(".notice")).to_have_text("It is empty. Check that it was saved.")


def test_no_button_can_be_pressed_before_the_page_can_send_its_form(me):
    me.open(PASSING)
    held = []
    me.page.route("**/forms.js", lambda route: held.append(route), times=1)
    with me.page.expect_request("**/forms.js"):
        me.page.goto(me.served.url, wait_until="commit")
    with pytest.raises(BrowserTimeoutError):
        me.page.get_by_label("Close harbour.txt").click(timeout=1000)
    held[0].continue_()
    me.press("Close harbour.txt")
    me.is_told("Closed harbour.txt")


def test_the_whole_text_can_be_read_searched_and_jumped_about_in(me):
    pages = screenplay(OPENING), screenplay(ABOUT_TOM), screenplay(PUMP.format("MARY"))
    me.open(pdf_of(*pages), "harbour.pdf")
    here = me.page.locator(".here")
    expect(here).to_contain_text("Is the bilge pump")
    expect(me.page.locator("#text")).to_contain_text("Tom counts the takings.")
    expect(me.speaker_of("The harbour board")).to_have_text("TOM man")

    me.page.get_by_label("Go to page").select_option("Page 1")
    expect(here).to_have_text("INT. OFFICE - DAY")
    me.page.get_by_label("Go to heading").select_option("INT. ENGINE ROOM - NIGHT")
    expect(here).to_have_text("INT. ENGINE ROOM - NIGHT")
    me.page.get_by_label("Go to exchange").select_option(index=1)
    expect(here).to_contain_text(re.compile("About a man.*Has Tom told you", re.DOTALL))
    expect(here).to_be_in_viewport()

    me.page.get_by_label("Search the text").fill("GASKET")
    me.press("Next")
    me.press("Next")
    expect(me.page.get_by_role("search")).to_contain_text("2 of 2")
    expect(here).to_contain_text("Then we cut a gasket")

    me.tab("Who speaks")
    expect(me.page.get_by_role("row", name="ANNA woman MARY woman")).to_contain_text("2")
    me.page.get_by_role("link", name="women speak 0%").first.click()
    expect(here).to_contain_text("The harbour board")
    me.finds_it_accessible()

    me.follow("One-page summary")
    expect(me.page.locator(".excerpt")).to_contain_text("Page 3")


def test_a_question_is_answered_by_keyboard_on_a_narrow_screen_and_undone(me):
    me.page.set_viewport_size({"width": 375, "height": 667})
    me.open(DOUBTFUL)
    me.sees(IN_DOUBT)
    expect(me.page.locator(".asked h3").first).to_have_text("Is KESTREL a woman?")
    me.finds_it_accessible()

    def tab_to(words):
        for _ in range(30):
            me.page.keyboard.press("Tab")
            if me.page.evaluate("document.activeElement.textContent") == words:
                return
        pytest.fail(f"Tab never reaches {words}")

    tab_to("Yes, a woman")
    me.page.keyboard.press("Enter")
    me.sees(PASSES)
    me.is_told("Saved: KESTREL is a woman. Verdict: Passes.")
    expect(me.page.locator("#reason")).to_contain_text("decided this: without them it fails")
    me.page.get_by_role("tab", name="Evidence").press("ArrowRight")
    expect(me.page.get_by_label("Gender of KESTREL")).to_have_value("female")
    me.finds_it_accessible()
    me.page.keyboard.press("End")
    tab_to("Undo")
    me.page.keyboard.press("Enter")
    me.sees(IN_DOUBT)


def test_a_gender_is_set_and_a_name_is_marked(me):
    me.open(PASSING)
    me.tab("Characters")
    me.page.get_by_label("Find a character").fill("mar")
    expect(me.character("TOM")).to_be_hidden()
    me.page.get_by_label("Gender of MARY").select_option("non-binary")
    me.sees(FAILS)
    expect(me.speaker_of("spare gasket")).to_have_text("MARY non-binary")
    me.press("Undo")
    me.sees(PASSES)
    me.character("MARY").get_by_label("Has a name").uncheck()
    me.is_told("MARY has no name in the story. Verdict: Fails")


def test_characters_are_merged_and_split(me):
    me.open(PASSING)
    me.tab("Characters")
    me.press("Merge or split…", within=me.character("MARY"))
    me.page.get_by_label("MARY is the same person as").select_option("ANNA")
    me.finds_it_accessible()
    me.press("Merge")
    me.sees(FAILS)
    expect(me.character("MARY")).to_have_count(0)

    me.press("Merge or split…", within=me.character("ANNA"))
    me.page.get_by_role("button", name="Split off MARY").click()
    me.sees(PASSES)

    me.press("Merge or split…", within=me.character("TOM"))
    me.page.get_by_label("Name of the second person").fill("OLD TOM")
    me.page.get_by_label("Nobody will buy").check()
    me.press("Split")
    expect(me.speaker_of("Nobody will buy")).to_contain_text("OLD TOM")


def test_a_line_is_given_to_another_speaker(me):
    me.open(PASSING)
    for words in ("spare gasket", "fetch the shears"):
        me.speaker_of(words).click()
        me.page.get_by_label("Speaker", exact=True).select_option("JOHN")
        me.press("Save")
        expect(me.speaker_of(words)).to_have_text("JOHN man")
    me.sees(FAILS)


def test_in_a_novel_a_line_goes_to_someone_new(me):
    story = prose("""
        Anna Reed walked down to the harbour in the rain, and found Mary Holt beside the pump.
        "Is it still leaking?" asked Anna.
        "It is," said Mary, "and the gasket is the wrong size."
        They worked until the light had gone, and then they walked home along the wall.
    """)
    me.open(story)
    expect(me.page.locator("#text")).to_contain_text("They worked until the light had gone")
    me.speaker_of("wrong size").click()
    me.page.get_by_label("Or someone new").fill("The harbour master")
    me.press("Save")
    expect(me.speaker_of("wrong size")).to_contain_text("The harbour master")
    me.is_told("It is, and the gasket is the wrong size")


def test_an_exchange_is_dismissed_accepted_or_marked_anew(me):
    me.open(PASSING)
    me.press("Dismiss: not a conversation")
    me.sees(FAILS)
    expect(me.page.get_by_role("article")).to_have_count(0)

    me.speaker_of("bilge pump").click()
    me.press("Mark an exchange from this line…")
    me.page.get_by_label("Its last line").select_option(index=1)
    me.page.get_by_label("Your reason").fill("It is about the pump.")
    me.press("Accept", within=me.page.get_by_role("dialog"))
    me.sees(PASSES)
    expect(me.page.get_by_role("article")).to_contain_text("It is about the pump.")


EPISODES = {
    "1": """Zorlak: We dock at the north berth before the tide has turned again.
Vintrel: That berth is silted up, and the chart is a year old.
Zorlak: Then sound the channel and mark the depth on the chart.
Vintrel: The lead line is in the locker, under the spare sail.""",
    "2": """Zorlak: Is there any flour left in the galley for the morning bread?
Vintrel: Half a sack, but the damp has got into the bottom of it.
Zorlak: Sift what is dry, and we will bake flat loaves tonight.
Vintrel: I will light the oven as soon as the kettle has boiled.""",
}


def test_an_answer_about_a_character_holds_in_all_episodes(me):
    me.page.goto(me.served.url)
    me.choose("Choose files", ("s1e1.txt", EPISODES["1"]), ("s1e2.txt", EPISODES["2"]))
    expect(me.page.locator(".badge.fail")).to_have_count(2)
    me.follow("s1e1.txt")
    me.tab("Characters")
    for name in ("Zorlak", "Vintrel"):
        me.page.get_by_label(f"Gender of {name}").select_option("woman")
        me.is_told(re.compile(f"{name} is a woman.* It holds in the whole series."))
    me.follow("Your scripts")
    expect(me.page.locator(".badge.pass")).to_have_count(2)


def test_a_table_has_a_page_for_each_episode(me):
    lines = [(n, *line.split(": ")) for n in "12" for line in EPISODES[n].splitlines()]
    me.open("episode\tspeaker\ttext\n" + "\n".join(map("\t".join, lines)), "ferry.tsv")
    me.page.get_by_label("Gender of Zorlak").select_option("woman")
    me.is_told("It holds in the whole series.")
    me.follow("Episode 2")
    expect(me.page.locator("#text")).not_to_contain_text("north berth")
    me.press("Yes, a woman")
    me.sees(PASSES)
    me.follow("All episodes")
    me.sees("2 of 2 episodes pass the Bechdel test")


def test_two_drafts_of_one_name_are_compared_and_edits_carry_over(me):
    me.open(FAILING)
    me.press("Dismiss: not a conversation")
    me.is_told("Saved")
    me.tab("Characters")
    me.page.get_by_label("Gender of TOM").select_option("non-binary")
    me.is_told("TOM is non-binary")
    me.choose("Compare with a new draft", ("harbour.txt", PASSING))

    def part(name):
        return me.page.get_by_role("region", name=name)

    expect(part("Old draft")).to_contain_text(FAILS)
    expect(part("New draft")).to_contain_text(PASSES)
    expect(part("Exchanges gained")).to_contain_text("bilge pump")
    me.page.get_by_text("with little or no change").click()
    expect(me.page.get_by_role("row", name="MARY")).to_contain_text(re.compile(r"\d+%.*\d+%"))
    expect(me.page.locator("#carried li")).to_contain_text(
        ["No longer fits", "TOM is non-binary. Applies"]
    )
    me.page.set_viewport_size({"width": 375, "height": 667})
    me.finds_it_accessible()

    me.page.get_by_role("combobox", name="Old draft").select_option(index=1)
    me.page.get_by_role("combobox", name="New draft").select_option(index=0)
    me.press("Compare")
    expect(part("Exchanges lost")).to_contain_text("bilge pump")


def test_the_summary_is_one_page_and_the_corrections_can_be_handed_on(me, save):
    me.open(DOUBTFUL)
    me.press("Yes, a woman")
    me.sees(PASSES)
    me.tab("Corrections")
    expect(me.page.locator("#corrections")).to_contain_text(str(me.served.library.edits.path))
    with me.page.expect_download() as edits:
        me.page.get_by_role("link", name="Download these corrections").click()
    pipeline = Pipeline(edits=edits.value.path())
    assert pipeline.score(pipeline.read(save("harbour.txt", DOUBTFUL))).passes

    me.follow("One-page summary")
    for words in (PASSES, "bilge pump", "Shares of the dialogue", "KESTREL is a woman."):
        expect(me.page.get_by_role("main")).to_contain_text(words)
    me.finds_it_accessible()
    assert len(pypdfium2.PdfDocument(me.page.pdf())) == 1
    with me.page.expect_download() as saved:
        me.page.get_by_role("link", name="Save as a file").click()
    html = saved.value.path().read_text()
    assert PASSES in html and "/static/" not in html


@pytest.mark.parametrize("unit", ["Exchanges", "Whole works"])
def test_a_blind_check_hides_our_answers_and_then_gives_the_agreement(me, unit):
    me.page.goto(me.served.url + "check")
    me.choose("Open more files", ("one.txt", PASSING), ("two.txt", FAILING))
    expect(me.page.locator("#open-works")).to_contain_text("2 works.")
    me.page.get_by_label(unit).check()
    me.press("Start the check")
    for number in (1, 2):
        expect(me.page.get_by_role("heading", level=1)).to_have_text(f"Blind check: {number} of 2")
        me.page.wait_for_load_state()
        told = re.compile(r"Passes|Fails|Counts|About a man|<mark|female|woman<")
        assert not told.search(me.page.content())
        for path in ("", *(one.url[1:] for one in me.served.library.opened)):
            assert not told.search(me.page.request.get(me.served.url + path).text())
        if number == 2 and unit == "Exchanges":
            me.finds_it_accessible()
        me.press("Yes" if "one.txt" in me.page.inner_text("#question") else "No")
    figures = me.page.get_by_role("definition")
    expect(figures).to_contain_text(["2", "100% (95% interval 34% to 100%)", "1.00 (95% interval"])
    assert len(json.loads(me.served.library.edits.path.read_text())["blind_check"]) == 2


def test_two_tabs_lose_no_edit_and_a_restart_finds_them_again(me):
    me.open(DOUBTFUL)
    other = Person(me.page.context.new_page(), me.served)
    other.page.goto(me.page.url)
    other.tab("Characters")
    other.page.get_by_label("Gender of JOHN").select_option("non-binary")
    me.press("Yes, a woman")
    other.sees(PASSES)
    other.is_told("JOHN is non-binary")
    other.page.close()

    me.served.restart(me.served.library.edits.path)
    me.page.reload()
    expect(me.page.locator(".notice")).to_contain_text("That file is not open")
    me.open(DOUBTFUL, "renamed.txt")
    me.sees(PASSES)
    expect(me.speaker_of("sell the second boat")).to_have_text("JOHN non-binary")


def test_a_scripts_text_stays_text(me):
    name, line = 'Anna <b>"Lind', "<img src=x onerror=alert(1)> </script> {{ 7 * 7 }}"
    rows = [{"speaker": who, "text": line} for who in (name, "Mary", name)]
    me.open("\n".join(map(json.dumps, rows)), "<img src=x onerror=alert(1)>'.jsonl")
    expect(me.page.locator("#text q").first).to_have_text(line)
    me.page.locator("#text .speaker").nth(1).click()
    me.page.get_by_label("Speaker", exact=True).select_option(name)
    me.press("Save")
    me.is_told(f"{name} says “<img")
    assert me.page.locator("img").count() == 0
    me.follow("One-page summary")
    expect(me.page.get_by_role("listitem").last).to_contain_text("<img src=x")


def test_too_large_a_file_is_refused_with_its_name(me, monkeypatch):
    monkeypatch.setattr(limits, "MOST_BYTES", 100)
    me.page.goto(me.served.url)
    me.choose("Choose files", ("harbour.txt", PASSING))
    me.is_told("harbour.txt: It is more than")
    assert me.served.library.opened == []


def test_another_site_can_neither_write_nor_read(me):
    me.open(PASSING)
    # To a browser, this server under its other name is another site.
    elsewhere = f"http://localhost:{me.served.port}/elsewhere"
    work, other = me.page.url, me.page.context.new_page()
    other.route(elsewhere, lambda route: route.fulfill(content_type="text/html", body="<p>"))
    other.goto(elsewhere)
    assert (
        other.evaluate("url => fetch(url).then(() => 'read', () => 'refused')", work) == "refused"
    )
    other.set_content(f'<form method="post" action="{work}/close"><button>Go</button></form>')
    other.get_by_role("button").click()
    expect(other.locator("body")).to_have_text("Another site cannot change anything here.")
    other.close()
    assert len(me.served.library.opened) == 1


def test_the_printed_address_lets_a_browser_in_and_no_other_does(browser, served, monkeypatch):
    started = queue.Queue()
    monkeypatch.setattr(webbrowser, "open", started.put)
    with browser.new_context() as context, shown_in_browser(f"{served.url}?token={served.secret}"):
        page = context.new_page()
        page.goto(served.url)
        expect(page.locator("body")).to_contain_text("This page is private")
        page.goto(started.get(timeout=60))
        page.wait_for_url(served.url)
        page.reload()
        expect(page.get_by_label("Choose files")).to_be_attached()


def test_a_double_click_or_a_run_of_arrow_keys_is_one_step_of_undo(me):
    me.open(DOUBTFUL)
    me.page.get_by_role("button", name="Yes, a woman").dblclick(delay=300)
    me.sees(PASSES)
    me.press("Undo")
    me.sees(IN_DOUBT)
    assert me.served.library.edits.read() == ()

    me.tab("Characters")
    for told in ("is a man", "is non-binary", "is of unknown gender"):
        me.page.get_by_label("Gender of ANNA").press("ArrowDown")
        me.is_told(f"ANNA {told}")
    assert len(me.served.library.edits.read()) == 1
    me.press("Undo")
    expect(me.page.get_by_label("Gender of ANNA")).to_have_value("female")
    assert me.served.library.edits.read() == ()


@pytest.mark.parametrize(("reach", "old"), [(None, IN_DOUBT), ("every draft", PASSES)])
def test_a_new_draft_is_recast_without_the_old_one_unless_asked(me, reach, old):
    me.open(DOUBTFUL, "first.txt")
    me.open(DOUBTFUL + "\nThey leave.\n", "second.txt")
    holds_in = me.page.locator(".asked").first.get_by_label("Holds in")
    expect(holds_in.locator(":checked")).to_have_text("this draft and later ones, but not first")
    if reach:
        holds_in.select_option(reach)
    me.press("Yes, a woman")
    me.sees(PASSES)
    me.follow("Compare drafts")
    me.press("Compare")
    expect(me.page.locator(".headline")).to_have_text([old, PASSES])
