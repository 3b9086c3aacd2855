"""The guards and the command, with requests that no page of ours would send."""

import json
import queue
import re
import signal
import socket
import subprocess
import tempfile
import webbrowser
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlencode, urlsplit

import psutil
import pytest
from examples import BIN, screenplay

from speakingparts import Pipeline
from speakingparts.errors import SpeakingPartsError
from speakingparts.files import limits
from speakingparts.review import server

SCRIPT = screenplay("""
    INT. SHED - DAY
    ANNA: Is the bilge pump still leaking at the lower valve?
    MARY: It is, and the spare gasket is the wrong size for it.
""")


SECRETS = {}  # by port


@pytest.fixture(autouse=True)
def know_the_secret(served):
    SECRETS[served.port] = served.secret


def ask(port, path, body=None, **headers):
    headers = {"Cookie": f"speakingparts-{port}={SECRETS[port]}", **headers}
    connection = HTTPConnection("127.0.0.1", port, timeout=60)
    if isinstance(body, dict):
        body, headers = json.dumps(body), {"Content-Type": "application/json", **headers}
    headers = {name.replace("_", "-"): value for name, value in headers.items()}
    connection.request("GET" if body is None else "POST", path, body, headers)
    response = connection.getresponse()
    response.text = response.read().decode()
    connection.close()
    return response


def opened(port, name="shed.txt", text=SCRIPT):
    url = "/works/" + json.loads(ask(port, f"/works?name={name}", text.encode()).text)["key"]
    return once_read(port, url)


def once_read(port, url):
    while "data-pending" in ask(port, f"{url}/progress").text:
        continue
    return url


@pytest.mark.parametrize(
    "host", ["example.test", "127.0.0.1.example.test", "localhost:1@example.test", ""]
)
def test_another_host_is_refused(served, host):
    assert ask(served.port, "/", Host=host).status == 403


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "https://example.test"},
        {"Origin": "null"},
        {"Origin": "http://127.0.0.1:1"},
        {"Sec_Fetch_Site": "cross-site"},
        {"Sec_Fetch_Site": "same-site"},
    ],
)
def test_a_write_from_another_site_is_refused(served, headers):
    assert ask(served.port, "/works?name=shed.txt", b"", **headers).status == 403
    assert served.library.opened == []


def test_nothing_is_loaded_from_elsewhere_or_kept_by_the_browser(served):
    headers = ask(served.port, "/").headers
    assert headers["Content-Security-Policy"].startswith("default-src 'none'; script-src 'self';")
    assert headers["Cache-Control"] == "no-store"


def test_no_address_leads_to_a_file_that_was_not_opened(served, save):
    secret = save("secret.txt", SCRIPT)
    for path in (
        f"/works/{secret}",
        f"/static/{secret}",
        "/static/..%2Fapp.py",
        "/static/../app.py",
        f"/compare?old={secret}",
        "/docs",
    ):
        assert ask(served.port, path).status == 404, path


@pytest.mark.parametrize(
    "name", ["../outside.txt", "..%5Coutside.txt", "..", "a%00b", "%C3%A9" * 300]
)
def test_an_upload_leaves_no_file_behind_whatever_its_name(served, tmp_path, monkeypatch, name):
    (tmp_path / "tmp").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "tmp"))
    assert "the Bechdel test" in ask(served.port, opened(served.port, name)).text
    assert list(tmp_path.rglob("*")) == [tmp_path / "tmp"]


@pytest.mark.parametrize(
    "start",
    [
        "Content-Length: 999999999\r\n\r\n",
        f"Transfer-Encoding: chunked\r\n\r\nc8\r\n{'a' * 200}\r\n",
    ],
)
def test_an_upload_is_refused_before_it_has_ended(served, monkeypatch, start):
    monkeypatch.setattr(limits, "MOST_BYTES", 100)
    with socket.create_connection(("127.0.0.1", served.port), timeout=60) as client:
        client.sendall(
            f"POST /works?name=big.txt&token={served.secret} HTTP/1.1\r\nHost: localhost\r\n{start}".encode()
        )
        assert client.recv(100).startswith(b"HTTP/1.1 413")


@pytest.mark.parametrize(
    "answer",
    [
        {"does": "gender", "character": "NOBODY", "gender": "male"},
        {"does": "gender", "character": "ANNA", "gender": "tall"},
        {"does": "merge", "character": "ANNA", "other": "ANNA"},
        {"does": "split", "character": "ANNA", "name": "BEA"},
        {"does": "split", "character": "ANNA", "name": " ", "lines": ["0-0"]},
        {"does": "speaker", "first": 1, "last": 99, "other": "ANNA"},
        {"does": "rule", "first": 1, "last": 0},
    ],
)
def test_an_answer_that_does_not_fit_is_explained_and_not_saved(served, answer):
    response = ask(served.port, f"{opened(served.port)}/edits", answer)
    assert response.status in (400, 404) and json.loads(response.text)["error"].endswith(".")
    assert served.library.edits.read() == ()


def test_a_damaged_file_of_edits_is_reported_and_left_alone(served, save):
    url, edits = opened(served.port), save("edits.json", "{")
    response = ask(served.port, f"{url}/edits", {"does": "named", "character": "ANNA"})
    assert str(edits) in response.text and edits.read_text() == "{"


def test_a_file_can_be_read_again_as_another_kind(served):
    url = opened(served.port)
    for kind, outcome in (("play", "could not be read"), ("screenplay", "the Bechdel test")):
        ask(served.port, f"{url}/kind", {"kind": kind})
        assert outcome in ask(served.port, once_read(served.port, url)).text


def test_a_new_draft_lends_the_old_one_no_evidence(served):
    script = SCRIPT.replace("ANNA", "ZORLAK").replace("MARY", "VINTREL")
    opened(served.port, "first.txt", script)
    opened(served.port, "second.txt", script + "\nVintrel wipes her hands.\n")
    assert [one.shared for one in served.library.opened] == [None, None]


def test_corrections_can_be_copied_to_a_draft_that_shares_no_words(served):
    old = opened(served.port)
    new = opened(
        served.port, "rewrite.txt", screenplay("INT. BARN - DAY\nANNA: Hay!\nMARY: Straw.")
    )
    ask(served.port, f"{old}/edits", {"does": "gender", "character": "ANNA", "gender": "male"})
    keys = {"old": old.rpartition("/")[2], "new": new.rpartition("/")[2]}
    assert "Copy the corrections" in ask(served.port, f"/compare?{urlencode(keys)}").text
    ask(served.port, "/compare/carry", keys)
    assert "ANNA is a man." in ask(served.port, new).text


def test_a_blind_answer_can_be_taken_back_and_the_check_stopped(served):
    url, first = opened(served.port), {"item": "works-7-0"}
    opened(served.port, "other.txt", SCRIPT.replace("pump", "engine"))
    ask(served.port, "/check", {"unit": "works", "size": 2, "seed": 7})
    ask(served.port, "/check/answer", first | {"passes": "cannot tell"})
    assert "2 of 2" in ask(served.port, "/check").text
    ask(served.port, "/check/back", first)
    assert "1 of 2" in ask(served.port, "/check").text
    assert "hidden" in ask(served.port, f"{url}/summary").text
    ask(served.port, "/check/stop", {})
    assert "the Bechdel test" in ask(served.port, f"{url}/summary").text


def test_a_busy_port_is_explained_unless_none_was_asked_for(served, monkeypatch):
    with pytest.raises(SpeakingPartsError, match=f"Port {served.port} is in use.*--port"):
        server.listen(served.port)
    monkeypatch.setattr(server, "USUAL_PORT", served.port)
    with server.listen(None) as listener:
        assert listener.getsockname()[1] != served.port


def test_the_command_listens_on_loopback_saves_at_once_and_stops_at_ctrl_c(
    save, tmp_path, monkeypatch
):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))
    drafts = save("old/shed.txt", SCRIPT), save("new/shed.txt", SCRIPT + "\nThey leave.\n")
    line = [BIN / "speakingparts", "review", *drafts, "--no-browser", "--port", "0"]
    with psutil.Popen(line, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
        try:
            address = urlsplit(process.stdout.readline().split()[-1])
            port, SECRETS[address.port] = address.port, address.query.removeprefix("token=")
            said = process.stdout.readline()
            assert [one.laddr.ip for one in process.net_connections()] == ["127.0.0.1"]
            assert ask(port, "/").text.count(">shed.txt</a>") == 2
            ask(port, f"{opened(port)}/edits", {"does": "named", "character": "ANNA"})
            edits = tmp_path / "data/speakingparts/edits.json"
            assert "ANNA has no name" in edits.read_text()
            assert edits.parent.stat().st_mode & 0o077 == edits.stat().st_mode & 0o077 == 0
            with socket.create_connection(("127.0.0.1", port)) as stalled:
                start = f"POST /works?name=a&{address.query} HTTP/1.1\r\nHost: localhost\r\n"
                stalled.sendall(f"{start}Content-Length: 9\r\n\r\n".encode())
                ask(port, "/")
                process.send_signal(signal.SIGINT)
                _, complaints = process.communicate(timeout=60)
        finally:
            if process.poll() is None:
                process.kill()
    assert (process.returncode, complaints) == (0, "") and str(edits) in said


@pytest.mark.parametrize("cookie", ["", "speakingparts-{port}=guess", "speakingparts-1={secret}"])
def test_without_the_secret_nothing_can_be_read_or_changed(served, cookie):
    url, cookie = opened(served.port), cookie.format(port=served.port, secret=served.secret)
    for path, body in (("/", None), (f"{url}/text?token=%C3%A9", None), (f"{url}/close", {})):  # fmt: skip
        response = ask(served.port, path, body, Cookie=cookie)
        assert response.status == 403 and "Set-Cookie" not in response.headers
    assert len(served.library.opened) == 1


def test_the_browser_is_started_without_the_secret_in_its_command_line(monkeypatch):
    started = queue.Queue()
    monkeypatch.setattr(webbrowser, "open", started.put)
    with server.shown_in_browser("http://127.0.0.1:1/?token=hush"):
        address = started.get(timeout=60)
        file = Path(urlsplit(address).path)
        assert "hush" not in address and "token=hush" in file.read_text()
        assert file.parent.stat().st_mode & 0o077 == 0
    assert not file.exists()


WARD = {
    "1": "MRS. DREXLER: Are there sheets enough for the east ward?\nNURSE: Forty, counting those on the line.\nMRS. DREXLER: Then air the mattresses before supper.\nOYELARAN: The lift is mended.\n",
    "2": "MRS. DREXLER: Who signed for the morphine on Monday night?\nNURSE: The page was torn out of the register.\nMRS. DREXLER: So the audit will uncover our shortfall.\nOYELARAN: The roof leaks.\n",
}  # fmt: skip
NAMED_NURSE = {"does": "named woman", "character": "NURSE"}


def scores(served):
    readings = (served.library.reading(one) for one in served.library.opened)
    return [episode.verdict.score for one in readings for episode in one.result.episodes]


def ward(served, as_table):
    """Open both episodes, and return the address of the first with a place for what is below it."""
    if not as_table:
        first, _ = (opened(served.port, f"S01E0{n}.txt", WARD[n]) for n in WARD)
        return first + "{}"
    rows = (f"{n}\t{line.replace(': ', chr(9))}\n" for n in WARD for line in WARD[n].splitlines())
    return opened(served.port, "ward.tsv", "episode\tspeaker\ttext\n" + "".join(rows)) + "{}?episode=1"  # fmt: skip


@pytest.mark.parametrize("as_table", [False, True])
@pytest.mark.parametrize(("reach", "second"), [({}, 0), ({"reach": "series"}, 3)])
def test_a_role_stays_in_its_episode_unless_the_person_says_otherwise(
    served, as_table, reach, second
):
    ask(served.port, ward(served, as_table).format("/edits"), NAMED_NURSE | reach)
    assert scores(served) == [3, second]


def test_an_answer_about_a_regular_reaches_an_episode_that_is_opened_later(served):
    first = opened(served.port, "S01E01.txt", WARD["1"])
    ask(served.port, f"{first}/edits", {"does": "gender", "character": "OYELARAN", "gender": "female"})  # fmt: skip
    ask(served.port, f"{first}/close", {})
    assert "OYELARAN is a woman." in ask(served.port, opened(served.port, "S01E02.txt", WARD["2"])).text  # fmt: skip


@pytest.mark.parametrize("as_table", [False, True])
def test_the_download_holds_nothing_of_another_episode(served, save, as_table):
    first = ward(served, as_table)
    for answer in (NAMED_NURSE, {"does": "gender", "character": "OYELARAN", "gender": "female"}):
        ask(served.port, first.format("/edits"), answer)
    text = ask(served.port, first.format("/corrections")).text
    assert not re.search("S01E02|morphine|register|audit|roof", text)
    source = served.library.opened[0].source
    result = Pipeline(edits=save("sent.json", text)).run(save(source.name, source.data))[0]
    assert len(result.episodes[0].verdict.edits) == 3


def test_an_answer_sent_twice_is_one_step_of_undo(served):
    url = opened(served.port, "S01E01.txt", WARD["1"])
    answers = [json.loads(ask(served.port, f"{url}/edits", NAMED_NURSE).text) for _ in range(2)]
    assert ask(served.port, url).text.count('class="correction"') == 1
    ask(served.port, f"{url}/undo", {"edits": answers[1]["edits"][0]})
    assert served.library.edits.read() == ()


def test_two_scripts_of_one_name_neither_list_nor_undo_each_others_corrections(served):
    first = opened(served.port, "script.txt")
    second = opened(served.port, "script.txt", screenplay("INT. BARN - DAY\nANNA: Hay!\nMARY: Straw."))  # fmt: skip
    saved = json.loads(ask(served.port, f"{first}/edits", {"does": "named", "character": "ANNA"}).text)  # fmt: skip
    assert "ANNA has no name" not in ask(served.port, second).text
    ask(served.port, f"{second}/undo", {"edits": saved["edits"][0]})
    assert len(served.library.edits.read()) == 1


def test_the_summary_says_when_a_correction_no_longer_fits(served):
    ask(served.port, f"{opened(served.port)}/edits", {"does": "rule", "first": 0, "last": 1})
    draft = opened(served.port, "new.txt", SCRIPT.replace("for it", "for that"))
    assert "1 correction no longer fits" in ask(served.port, f"{draft}/summary").text


def test_a_doubt_about_the_score_shows_as_it_does_in_the_terminal(served):
    text = screenplay("INT. SHED - DAY\nANNA: Hay!\nTOM: Straw.\nINT. BARN - DAY\nOYELARAN: Oats.\nTOM: Rye.")  # fmt: skip
    url = opened(served.port, text=text)
    verdict = served.library.reading(served.library.opened[0]).verdict
    assert verdict.doubtful and not verdict.could_turn
    assert all("in doubt" in ask(served.port, page).text for page in ("/", url, f"{url}/summary"))
