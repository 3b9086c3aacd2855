"""The main flow in Firefox as it is installed. Playwright drives only its own build of it."""

import json
import shutil
import socket
import subprocess
import time

import pytest
from review_page import DOUBTFUL, IN_DOUBT, PASSES

CONTROL = "\ue009"
SECONDS = 90


class Firefox:
    """Speaks Marionette, Firefox's own protocol, in which a message is `LENGTH:JSON`."""

    def __init__(self, stream):
        self.stream = stream
        self.receive()
        self.do("NewSession", timeouts={"implicit": 1000 * SECONDS})

    def receive(self):
        length = b"".join(iter(lambda: self.stream.read(1) or b":", b":"))
        return json.loads(self.stream.read(int(length)))

    def do(self, command, **parameters):
        message = json.dumps([0, 1, f"WebDriver:{command}", parameters]).encode()
        self.stream.write(b"%d:%s" % (len(message), message))
        self.stream.flush()
        _, _, error, result = self.receive()
        assert not error, error
        return result

    def find(self, path):
        """Wait for an element, and return its id."""
        (found,) = self.do("FindElement", using="xpath", value=path)["value"].values()
        return found

    def sees(self, words, where="*"):
        self.find(f'//{where}[contains(normalize-space(), "{words}")]')

    def sees_verdict(self, words):
        self.find(f'//p[contains(@class, "headline")][. = "{words}"]')

    def press(self, name):
        control = f'//*[self::button or self::a][. = "{name}" or @aria-label = "{name}"]'
        self.do("ElementClick", id=self.find(control))

    def type(self, keys, path):
        self.do("ElementSendKeys", id=self.find(path), text=keys)


@pytest.fixture
def firefox(tmp_path):
    if not (program := shutil.which("firefox-esr") or shutil.which("firefox")):
        pytest.skip("Firefox is not on PATH")
    profile = tmp_path / "profile"
    profile.mkdir()
    (profile / "user.js").write_text('user_pref("marionette.port", 0);')
    line = [program, "--headless", "--marionette", "--no-remote", "--profile", profile]
    with subprocess.Popen(line, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        try:
            port, until = profile / "MarionetteActivePort", time.monotonic() + SECONDS
            while not (port.exists() and port.read_text()) and time.monotonic() < until:
                time.sleep(0.2)
            with socket.create_connection(("127.0.0.1", int(port.read_text())), 2 * SECONDS) as own:
                yield Firefox(own.makefile("rwb"))
        finally:
            process.terminate()


@pytest.mark.slow
def test_a_script_is_opened_corrected_read_and_summed_up(firefox, served, save):
    firefox.do("Navigate", url=f"{served.url}?token={served.secret}")
    firefox.type(str(save("harbour.txt", DOUBTFUL)), "//input[@type='file']")
    firefox.sees_verdict(IN_DOUBT)
    firefox.sees("too little text", "div[@id='voices']")

    firefox.press("Yes, a woman")
    firefox.sees_verdict(PASSES)
    firefox.type(CONTROL + "z", "//*[@id='evidence-tab']")
    firefox.sees_verdict(IN_DOUBT)
    firefox.press("Yes, a woman")
    firefox.sees_verdict(PASSES)

    firefox.type("rubber mat", "//input[@name='words']")
    firefox.press("Next")
    firefox.sees("Then we cut a gasket", "div[contains(@class, 'here')]")
    firefox.press("Voices")
    firefox.press("One-page summary")
    firefox.sees("KESTREL is a woman.", "body[@class='sheet']")
