"""The guards and the command, with requests that no page of ours would send."""

import json
import signal
import socket
import subprocess
import tempfile
from http.client import HTTPConnection
from urllib.parse import urlencode

import psutil
import pytest
from examples import BIN, screenplay

from speakingparts.errors import SpeakingPartsError
from speakingparts.files import limits
from speakingparts.review import server

SCRIPT = screenplay("""
    INT. SHED - DAY
    ANNA: Is the bilge pump still leaking at the lower valve?
    MARY: It is, and the spare gasket is the wrong size for it.
""")


def ask(port, path, body=None, **headers):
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
        client.sendall(f"POST /works?name=big.txt HTTP/1.1\r\nHost: localhost\r\n{start}".encode())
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
        assert outcome in ask(served.port, opened(served.port)).text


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
            port = int(process.stdout.readline().rpartition(":")[2].strip("/\n"))
            said = process.stdout.readline()
            assert [one.laddr.ip for one in process.net_connections()] == ["127.0.0.1"]
            assert ask(port, "/").text.count(">shed.txt</a>") == 2
            ask(port, f"{opened(port)}/edits", {"does": "named", "character": "ANNA"})
            edits = tmp_path / "data/speakingparts/edits.json"
            assert "ANNA has no name" in edits.read_text()
            assert edits.parent.stat().st_mode & 0o077 == 0
            process.send_signal(signal.SIGINT)
            _, complaints = process.communicate(timeout=60)
        finally:
            if process.poll() is None:
                process.kill()
    assert (process.returncode, complaints) == (0, "") and str(edits) in said
