"""A text's escape codes never reach a terminal, which would obey them."""

import os
import pty
import subprocess
from contextlib import suppress

import pytest
from examples import BIN, command, rows_of, screenplay

SPEECH = "Is the \x1b[2J\x1b]0;pump\x07 still \x9b31m leaking?"
SCRIPT = screenplay(f"INT. SHED - DAY\nANNA: {SPEECH}\nMARY: It is, and the seal has gone.\n" * 30)


def on_a_terminal(*arguments):
    screen, terminal = pty.openpty()
    shown = b""
    with subprocess.Popen([BIN / "speakingparts", *arguments], stdout=terminal, stderr=terminal):
        os.close(terminal)
        with suppress(OSError):  # Linux's way to say that the other end has closed
            while piece := os.read(screen, 65536):
                shown += piece
    os.close(screen)
    return shown.decode()


@pytest.mark.parametrize("line", ["parse", "parse --lines", "bechdel"])
def test_a_terminal_is_shown_the_codes(line, save):
    shown = on_a_terminal(*line.split(), save("a\x1b[2J.txt", SCRIPT))
    assert r"\x1b[2J\x1b]0;pump\x07 still \x9b31m" in shown
    assert not set(shown) & set("\x1b\x07\x9b")


def test_a_program_gets_the_text_as_it_is(save):
    assert rows_of(command("parse", save("a.txt", SCRIPT)).stdout)[0]["text"] == SPEECH
