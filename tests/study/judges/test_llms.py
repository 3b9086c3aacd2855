import socket
import subprocess
import time
from contextlib import suppress

import pytest
import requests
from examples import BIN
from local_server import completion, serve

from speakingparts.backends.chat import open_chat
from speakingparts.backends.chat_settings import LanguageModel
from speakingparts.config.schema import JudgeSettings
from speakingparts.errors import InputError
from speakingparts.study.judges.quiz import ask_llm

KEY = "sk-a-made-up-key"
SMALL_MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"
NO_QUOTA = 429, {"error": {"code": "insufficient_quota", "message": "Pay up."}}
SLOW_DOWN = 429, {"error": {"code": "rate_limit_exceeded", "message": "Slow down."}}


@pytest.fixture
def ask(quiz, tmp_path, monkeypatch):
    """Put the quiz to an endpoint that gives these replies. `ask.requests` is what it saw."""
    monkeypatch.setenv("TEST_KEY", KEY)

    def run(*replies, api_key_env="TEST_KEY"):
        left = [(200, completion(reply)) if isinstance(reply, str) else reply for reply in replies]

        def answer(request, body):
            run.requests.append((request.headers["Authorization"], body))
            return left.pop(0)

        with serve(answer) as address:
            judge = LanguageModel(name="mock", model="m", base_url=address, api_key_env=api_key_env)
            return ask_llm(quiz, "Night Ferry", judge, JudgeSettings(), run.store)[
                "outcome"
            ].tolist()

    run.requests, run.store = [], tmp_path / "mock.jsonl"
    return run


def test_refusals_and_unclear_replies_are_counted(ask, quiz):
    declined = 200, completion(None, refusal="No.")
    outcomes = ask(
        f"**{quiz['speaker'][0]}**.",
        "Marta or Oliver",
        "I'm sorry, I can't.",
        declined,
        "",
        "Dennis",
    )
    assert outcomes == ["right", "unclear", "refused", "refused", "unclear", "unclear"]
    system, question = (message["content"] for message in ask.requests[0][1]["messages"])
    assert "Night Ferry" in system
    assert quiz["text"][0] in question


def test_a_rate_limit_is_waited_out_and_a_spent_quota_stops_and_resumes(ask):
    with pytest.raises(InputError, match="quota is used up"):
        ask("Marta", SLOW_DOWN, (503, {}), "Marta", NO_QUOTA)
    assert len(ask.requests) == 5
    with ask.store.open("a") as file:
        file.write('{"format": 1, "key": "cut sh')
    outcomes = ask(*["Marta"] * 4)
    assert outcomes.count("right") == 3
    assert ask() == outcomes
    assert len(ask.requests) == 9


def test_a_cut_reply_or_a_failed_question_is_not_counted_and_is_asked_again(ask, quiz):
    other = {"Marta": "Oliver", "Oliver": "Marta"}
    right = list(quiz["speaker"])
    outcomes = ask(
        (200, completion(f"{other[right[0]]} would never say so, and", "length")),
        f"<think>It could be {other[right[1]]}",
        (400, {"error": {"code": "context_length_exceeded", "message": "Too long."}}),
        (200, completion(f"{right[3]}. {other[right[3]]} would never", "length")),
        f"<think>Not {other[right[4]]}.</think>{right[4]}",
        other[right[5]],
    )
    assert outcomes == ["blank", "blank", "blank", "right", "right", "wrong"]
    assert ask(*right[:3]) == [*["right"] * 5, "wrong"]


def test_the_key_is_sent_but_never_written(ask):
    with pytest.raises(InputError) as error:
        ask(f"Your key is {KEY}", (401, {"error": {"message": f"Bad key {KEY}"}}))
    assert ask.requests[0][0] == f"Bearer {KEY}"
    assert KEY not in str(error.value) + ask.store.read_text()


def test_no_key_but_the_named_one_is_sent(ask, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    ask(*["Marta"] * 6, api_key_env=None)
    assert KEY not in ask.requests[0][0]


def test_a_missing_key_is_named(ask):
    with pytest.raises(InputError, match="NOT_THERE is not set"):
        ask(api_key_env="NOT_THERE")


@pytest.mark.slow
def test_a_real_model_gives_the_same_replies_by_both_routes(quiz):
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    address = f"http://127.0.0.1:{port}"

    def replies(name, **route):
        chat = open_chat(LanguageModel(name=name, model=SMALL_MODEL, max_tokens=4, **route))
        return [chat("Name the speaker.", text) for text in quiz["text"][:3]]

    here = replies("local", local=True)
    line = [
        BIN / "transformers",
        "serve",
        "--host",
        "127.0.0.1",
        "--port",
        str(port),
        "--dtype",
        "float32",
    ]
    with subprocess.Popen(line, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as server:
        try:
            for _ in range(300):
                with suppress(requests.ConnectionError):
                    requests.get(f"{address}/health")
                    break
                time.sleep(0.5)
            assert replies("served", base_url=f"{address}/v1") == here
        finally:
            server.kill()
    assert all(reply.text for reply in here)
