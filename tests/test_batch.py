"""Whatever goes wrong with one file costs no other, and no worker outlives its parent."""

import os
import signal
import subprocess
import sys

import psutil
import pytest
from examples import command, rows_of

from speakingparts.batch import map_apart
from speakingparts.errors import InputError


def inverse(number):
    if number < 0:
        os.kill(os.getpid(), signal.SIGKILL)
    if number == 13:
        raise InputError("cast.csv", "It is damaged", "Mend it")
    return 1 / number


def inverses(numbers, workers):
    return map_apart(inverse, numbers, "Inverting", lambda number, reason: reason, workers)


@pytest.mark.parametrize("workers", [0, 1, 3])
def test_a_bug_costs_one_item_and_says_where_it_is(workers):
    first, lost, last = inverses([1, 0, 4], workers)
    assert (first, last) == (1, 0.25)
    assert "ZeroDivisionError: division by zero, at test_batch.py:" in lost


@pytest.mark.parametrize("workers", [1, 3])
def test_a_worker_that_dies_costs_one_item(workers):
    values = inverses([-1, 1, -1, -1, 2, 4, -1], workers)
    assert [value for value in values if "died (Killed" not in str(value)] == [1, 0.5, 0.25]
    assert [isinstance(value, str) for value in values] == [1, 0, 1, 1, 0, 0, 1]


@pytest.mark.parametrize("workers", [0, 2])
def test_a_fault_in_what_all_items_need_is_raised(workers):
    with pytest.raises(InputError, match=r"cast\.csv: It is damaged"):
        inverses([1, 13, 2], workers)


PARENT = """
import os, sys, time
sys.platform = {platform!r}
from speakingparts.batch import map_apart

def work(number):
    os.write(1, b"%d\\n" % os.getpid())
    time.sleep(600)

if __name__ == "__main__":
    map_apart(work, [1, 2], "Sleeping", print, workers=2)
"""


@pytest.mark.parametrize("platform", sorted({sys.platform, "darwin"}))
def test_workers_end_with_a_parent_that_is_killed(platform, save):
    script = save("parent.py", PARENT.format(platform=platform))
    with subprocess.Popen([sys.executable, script], stdout=subprocess.PIPE) as parent:
        workers = [psutil.Process(int(parent.stdout.readline())) for _ in range(2)]
        parent.kill()
        try:
            parent.communicate(timeout=30)  # returns once the workers have closed their output
        finally:
            for worker in psutil.wait_procs(workers, timeout=0)[1]:
                worker.kill()


def test_the_command_scores_the_other_files_and_says_which_it_lost(save, tmp_path):
    save("steps.py", "import os\ndef p_pass(work, verdict):\n    return {'a': 0.5}[work.name] if work.name != 'c' else os._exit(9)\n")  # fmt: skip
    save("own.yaml", "pipelines: {best: {p_pass: 'steps:p_pass'}}")
    for name in "abc":
        save(f"show/{name}.txt", "ANNA: Is the pump still leaking?\nMARY: It is.\n" * 2)
    done = command("bechdel", "show", "--config", "own.yaml", "--out", "out", cwd=tmp_path)
    a, b, c = rows_of(tmp_path / "out/scores.csv")
    assert (a["score"], b["status"], c["status"]) == ("3", "unreadable", "unreadable")
    assert "KeyError" in b["reason"] and "exit status 9" in c["reason"]
    assert done.returncode == 1 and "Traceback" not in done.stderr
    assert "exit status 9" in done.stdout + done.stderr
