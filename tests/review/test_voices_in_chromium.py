"""The tab of voices, in Chromium against the real server."""

import re
import threading

from chatter import chatter, formally, fussily, plainly
from examples import screenplay
from playwright.sync_api import expect
from review_page import PASSING

from speakingparts.voices import portraits


def script(**manners):
    return screenplay(chatter(heading="INT. CABIN {} - DAY", **manners))


CREW = script(ANNA=plainly, MARY=plainly, RUTH=lambda line: fussily(formally(line)))


def test_it_says_who_sounds_alike_and_what_marks_a_voice_and_leads_to_the_text(me):
    me.open(CREW)
    me.tab("Voices")
    expect(me.page.locator("#voices .gist")).to_contain_text("ANNA and MARY sound alike.")
    expect(me.page.locator("table.likeness").get_by_role("row", name="MARY alike")).to_be_visible()
    ruth = me.page.get_by_role("region", name="The voice of RUTH")
    expect(ruth).to_contain_text("Uses fewer contractions: 0 in 100 words")
    ruth.get_by_text("All measures").click()
    ruth.locator("summary", has_text="goodness gracious").click()
    ruth.get_by_role("link", name="Show in the text").first.click()
    expect(me.page.locator(".here")).to_contain_text(re.compile("RUTH.*Goodness", re.DOTALL))
    me.page.locator("#text").evaluate("text => text.replaceChildren()")  # axe would take long
    me.finds_it_accessible()

    ruth.get_by_role("link", name="Read all their lines").click()
    expect(me.page.locator(".lines p")).to_have_count(120)
    with me.page.expect_download() as saved:
        me.page.get_by_role("link", name="Save as a file").click()
    html = saved.value.path().read_text()
    assert html.count("Goodness gracious") == 120 and "/works/" not in html
    me.page.go_back()
    expect(ruth).to_be_visible()


def test_the_verdict_does_not_wait_for_it_and_it_follows_corrections(me, monkeypatch):
    may_go_on, portray = threading.Event(), portraits.portray
    monkeypatch.setattr(portraits, "portray", lambda *a, **k: may_go_on.wait() and portray(*a, **k))
    me.open(PASSING)
    me.tab("Voices")
    expect(me.page.locator("#voices")).to_contain_text("Listening")
    may_go_on.set()
    expect(me.page.locator("#voices .gist")).to_contain_text("too little text")
    me.speaker_of("spare gasket").click()
    me.page.get_by_label("Or someone new").fill("RUTH")
    me.press("Save")
    me.page.get_by_label("Whose lines").select_option("RUTH")
    me.press("Read their lines")
    expect(me.page.locator(".lines p")).to_contain_text("spare gasket")
    me.finds_it_accessible()


def test_between_drafts_it_says_whose_voice_moved(me):
    me.open(CREW)
    redrafted = script(ANNA=plainly, MARY=plainly, RUTH=plainly)
    me.choose("Compare with a new draft", ("harbour.txt", redrafted))
    expect(me.page.locator("#voices li b")).to_have_text(
        ["The voice of RUTH has moved.", "ANNA and RUTH have come closer.", "MARY and RUTH have come closer."]
    )  # fmt: skip
    expect(me.page.locator("#voices")).to_contain_text(
        re.compile("Says “goodness gracious”.* much less often.")
    )
