"""A person at the review page, and the scripts that they open."""

from axe_playwright_python.sync_playwright import Axe
from examples import screenplay
from fpdf import FPDF
from playwright.sync_api import expect

OPENING = """
INT. OFFICE - DAY
Tom counts the takings. He is tired.
TOM: The harbour board wants its money by Friday, and we have none of it.
JOHN: Then we sell the second boat before anybody asks us a question.
TOM: Nobody will buy a boat with a hole in it the size of a door.
"""
PUMP = """
INT. ENGINE ROOM - NIGHT
Water drips from the ceiling.
ANNA: Is the bilge pump still leaking at the lower valve?
{0}: It is, and the spare gasket is the wrong size for that valve.
ANNA: Then we cut a gasket from the rubber mat and fit it tonight.
{0}: I will fetch the shears, and you drain the pump meanwhile.
"""
ABOUT_TOM = """
EXT. QUAY - DAY
ANNA: Has Tom told you why he is selling his boat? He looks ill.
MARY: He never tells me. His brother says that he owes money.
ANNA: Tom is a proud man, and he will hate it if we ask him.
MARY: Then his wife must ask him, because Tom listens to nobody else.
"""
PASSING = screenplay(OPENING + PUMP.format("MARY").strip())
DOUBTFUL = screenplay(OPENING + PUMP.format("KESTREL").strip())
FAILING = screenplay(OPENING + ABOUT_TOM.strip())
PASSES, FAILS = "Passes the Bechdel test", "Fails the Bechdel test"
IN_DOUBT = "Fails the Bechdel test, but it is in doubt"


class Person:
    """Drives the page by its roles and its visible words."""

    def __init__(self, page, served):
        self.page, self.served = page, served

    def choose(self, label, *files):
        payloads = [
            {
                "name": name,
                "mimeType": "",
                "buffer": text if isinstance(text, bytes) else text.encode(),
            }
            for name, text in files
        ]
        self.page.wait_for_load_state()  # a person sees nothing before the scripts have run
        self.page.get_by_label(label).set_input_files(payloads)

    def open(self, text, name="harbour.txt"):
        self.page.goto(self.served.url)
        self.choose("Choose files", (name, text))
        self.page.wait_for_selector("#verdict")
        self.page.wait_for_load_state()

    def press(self, name, within=None):
        (within or self.page).get_by_role("button", name=name, exact=True).first.click()

    def follow(self, name):
        self.page.get_by_role("link", name=name, exact=True).first.click()
        self.page.wait_for_load_state()

    def tab(self, name):
        self.page.get_by_role("tab", name=name).click()

    def character(self, name):
        return self.page.get_by_role("group", name=name, exact=True)

    def speaker_of(self, words):
        return self.page.locator(".paragraph", has_text=words).locator(".speaker")

    def sees(self, verdict):
        expect(self.page.locator(".headline")).to_have_text(verdict)

    def is_told(self, words):
        expect(self.page.locator("#status-text")).to_contain_text(words)

    def finds_it_accessible(self):
        """No serious finding from axe, and nothing to scroll sideways."""
        found = Axe().run(self.page).response["violations"]
        serious = [one for one in found if one["impact"] in ("serious", "critical")]
        assert [(one["id"], one["nodes"][0]["html"]) for one in serious] == []
        assert self.page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def pdf_of(*pages):
    pdf = FPDF()
    pdf.set_font("Courier", size=10)
    for text in pages:
        pdf.add_page()
        for number, line in enumerate(text.splitlines()):
            pdf.text(15, 30 + 4.3 * number, line)
    return bytes(pdf.output())
