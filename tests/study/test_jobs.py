from examples import ROOT

from speakingparts.study.fingerprint import sources
from speakingparts.study.shards import shard


def test_a_new_file_changes_one_shard(save):
    files = [save(f"{n}.txt", "x" * 100_000) for n in range(30)]
    before, after = shard(files, 1), shard([*files, save("new.txt", "x")], 1)
    assert len(before) == 4
    assert sum(before[name] != after[name] for name in after) == 1


def test_a_job_depends_on_the_code_and_word_lists_that_it_reaches_and_no_others():
    package = ROOT / "src/speakingparts"
    reached = sources(ROOT / "workflow/scripts/read_screenplays.py")
    assert {package / "screenplays/published.py", package / "gender/words.toml"} <= reached
    assert not {file.parent.name for file in reached} & {"novels", "voices", "bechdel", "report"}
