"""Every exchange and reason cites a place that a person can find, and doubts what is not known."""

import json

from examples import command, rows_of, screenplay

import speakingparts

SUBTITLES = """1
00:01:05,000 --> 00:01:07,000
{first}: Is the pump still leaking?

2
00:01:08,000 --> 00:01:09,500
{second}: It has been since dawn.
"""


def verdict_of(path, **options):
    return speakingparts.score_bechdel(speakingparts.read(path, **options))


def test_a_reason_an_exchange_and_a_page_give_the_slug_line(save, tmp_path):
    script = screenplay("INT. SHED - DAY\nANNA: Is the pump still leaking?\nMARY: It is.")
    done = command("bechdel", save("shed.txt", script), "--json", "--out", tmp_path / "out")
    assert json.loads(done.stdout)[0]["reason"].endswith("at line 4 (INT. SHED - DAY).")
    (exchange,) = rows_of(tmp_path / "out/exchanges.csv")
    assert (exchange["page"], exchange["heading"], exchange["time"]) == ("", "INT. SHED - DAY", "")
    assert "line 4 (INT. SHED - DAY)" in (tmp_path / "out/pages/work.shed.html").read_text()


def test_a_pass_and_a_nearest_miss_give_the_time(save):
    passing = verdict_of(save("a.srt", SUBTITLES.format(first="ANNA", second="MARY")))
    assert "(00:01:05,000)" in passing.reason
    assert list(passing.to_frame()["time"]) == ["00:01:05,000"]
    failing = verdict_of(save("a.srt", SUBTITLES.format(first="ANNA", second="WAITRESS")))
    assert "WAITRESS at line 7 (00:01:08,000)" in failing.reason


def test_a_fail_is_doubtful_until_numbered_speakers_are_known(save):
    path = save("a.srt", SUBTITLES.format(first="SPEAKER_00", second="SPEAKER_01"))
    verdict = verdict_of(path)
    assert (verdict.score, verdict.doubtful) == (0, True)
    assert "SPEAKER_00 may be a named woman" in verdict.reason
    men = save("men.csv", "character,gender\nSPEAKER_00,male\nSPEAKER_01,male\n")
    assert not verdict_of(path, characters=men).doubtful
