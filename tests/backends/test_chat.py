"""What real chat services send, each from a server on loopback."""

import json
import os

import pytest
from local_server import completion, serve

from speakingparts.backends import chat_endpoint, retries
from speakingparts.backends.chat import ChatQuestion, ask_all
from speakingparts.backends.chat_replies import ChatReply
from speakingparts.backends.chat_settings import ChatSettings
from speakingparts.errors import InputError

YES = 200, completion("Yes.")


def error(status, message="No.", **details):
    return status, {"error": {"message": message, **details}}


@pytest.fixture
def ask(tmp_path, monkeypatch):
    """Ask a question per letter. The server has replies for each, and its last one repeats."""
    monkeypatch.setattr(retries, "_FIRST_WAIT_SECONDS", 0)

    def answer(request, body):
        run.requests.append((request.headers, body["messages"]))
        left = run.replies[body["messages"][-1]["content"][-1]]
        reply = left.pop(0) if len(left) > 1 else left[0]
        return reply(request, body) if callable(reply) else reply

    def run(**replies):
        run.replies = replies
        questions = [ChatQuestion(key=key, id=key, system="Be brief.", text=key) for key in replies]
        settings = ChatSettings(model="m", base_url=run.address, **run.settings)
        return ask_all(questions, settings, run.store, about="letters")

    run.settings = {}
    run.requests, run.store = [], tmp_path / "replies.jsonl"
    with serve(answer) as run.address:
        yield run


@pytest.mark.parametrize(
    "content",
    [
        [{"type": "thinking", "thinking": [{"type": "text", "text": "No?"}]}, {"type": "text", "text": "Yes."}],
        [{"type": "text", "text": "Ye"}, {"type": "text", "text": "s."}],
        "<think>No?</think>\n\nYes.",
        "The template opened this thought. No?</think>Yes.",
    ],
)  # fmt: skip
def test_only_what_a_model_says_after_thinking_is_its_reply(ask, content):
    assert ask(a=[(200, completion(content))]) == {"a": ChatReply("Yes.")}


@pytest.mark.parametrize(
    "cut",
    [
        completion("It is probably", "length"),
        completion(None, "length", reasoning_content="Let me see"),
        completion("<think>Let me see"),
        completion([{"type": "thinking", "thinking": []}], "model_length"),
    ],
)
def test_a_cut_reply_is_not_stored(ask, cut, caplog):
    assert ask(a=[(200, cut)], b=[YES]) == {"b": ChatReply("Yes.")}
    assert "1 of its replies broke off" in caplog.text
    assert "max_tokens" in caplog.text
    assert ask(a=[YES], b=[]).keys() == {"a", "b"}


def test_an_unfinished_thought_that_an_earlier_release_stored_is_asked_again(ask):
    record = {"format": 1, "key": "a", "text": "<think>Let me", "refused": False}
    ask.store.write_text(json.dumps(record) + "\n")
    assert ask(a=[YES]) == {"a": ChatReply("Yes.")}


@pytest.mark.parametrize(
    "refusal",
    [
        error(400, code="invalid_prompt"),
        error(400, code="content_filter"),
        error(403, code=403, metadata={"reasons": ["violence"], "flagged_input": "a"}),
        error(200, code="invalid_prompt"),
        (200, {"choices": [{"finish_reason": "content_filter"}]}),
        (200, completion([{"type": "refusal", "refusal": "No."}])),
    ],
)
def test_a_refusal_is_an_answer_and_is_not_asked_for_twice(ask, refusal):
    replies = ask(a=[refusal], b=[YES])
    assert [reply.refused for reply in replies.values()] == [True, False]
    assert ask(a=[], b=[]) == replies
    assert len(ask.requests) == 2


@pytest.mark.parametrize(
    "passing",
    [
        error(200, code=429),
        error(200, code=502),
        (200, {"error": "Upstream is busy."}),
        (200, {"choices": [{"message": {"content": "Ye"}, "error": {"code": 502}}]}),
        (200, completion("Ye", "error")),
    ],
)
def test_an_error_with_status_200_is_tried_again(ask, passing):
    assert ask(a=[passing, YES]) == {"a": ChatReply("Yes.")}


def test_an_error_with_status_200_can_be_a_spent_quota(ask):
    with pytest.raises(InputError, match="quota is used up"):
        ask(a=[YES], b=[error(200, code=402)], c=[YES])
    assert len(ask.requests) == 2
    assert ask(a=[]) == {"a": ChatReply("Yes.")}


@pytest.mark.parametrize(
    "fault",
    [
        error(400, code="context_length_exceeded"),
        error(413),
        error(500),
        error(200, code=400),
        (200, {"choices": []}),
        (200, {"choices": [{"message": None}]}),
        (200, ["Yes."]),
        lambda request, _: request.send(200, b"<html>"),
        lambda request, _: None,  # it hangs up
    ],
)
def test_one_bad_question_never_blocks_the_rest(ask, fault, caplog):
    assert ask(a=[fault], b=[YES]) == {"b": ChatReply("Yes.")}
    assert "gave no reply about a" in caplog.text
    assert ask(a=[YES], b=[]).keys() == {"a", "b"}


def test_bad_questions_do_not_block_a_later_run_either(ask):
    replies = {key: [error(400)] if key.isupper() else [YES] for key in "AaBbCcDdEeFf"}
    ask(**replies)
    assert "z" in ask(**replies, z=[YES])


@pytest.mark.parametrize(
    ("status", "requests"), [(401, 1), (404, 1), (400, 5), (429, 8), (503, 16)]
)
def test_an_endpoint_that_answers_nothing_stops_the_run_soon(ask, status, requests):
    with pytest.raises(InputError, match=r"The endpoint failed \(Not so\)"):
        ask(**{key: [error(status, "Not so")] for key in "abcdefghij"})
    assert len(ask.requests) == requests


def test_a_server_that_has_stopped_stops_the_run_at_the_first_question(ask, caplog):
    with serve(None) as ask.address:
        pass
    with pytest.raises(InputError, match="that its server runs"):
        ask(a=[], b=[])
    assert "gave no reply" not in caplog.text


@pytest.mark.parametrize(
    "rejection",
    [
        error(400, "System role not supported"),
        error(500, "Conversation roles must alternate user/assistant/user/assistant/..."),
        error(400, "'messages[0].role' does not support 'system' with this model."),
        (422, {"detail": "Template error: System role not supported"}),
    ],
)
def test_without_a_system_role_the_user_says_both_parts(ask, rejection):
    assert ask(a=[rejection, YES], b=[YES]).keys() == {"a", "b"}
    assert [messages for _, messages in ask.requests[1:]] == [
        [{"role": "user", "content": f"Be brief.\n\n{key}"}] for key in "ab"
    ]


def test_an_openai_account_is_named_to_openai_alone(ask, monkeypatch):
    for name in ("ORG_ID", "PROJECT_ID", "API_KEY", "ADMIN_KEY"):
        monkeypatch.setenv(f"OPENAI_{name}", "secret")
    monkeypatch.setenv("OPENAI_CUSTOM_HEADERS", "X-Team: secret\nauthorization: Bearer secret")
    ask(a=[YES])
    assert "secret" not in str(ask.requests[0][0])
    monkeypatch.setattr(chat_endpoint, "is_openai", lambda base_url: True)
    ask(b=[YES])
    assert ask.requests[1][0]["OpenAI-Organization"] == "secret"


def test_nobody_is_told_about_this_machine(ask, monkeypatch):
    monkeypatch.setattr(chat_endpoint, "is_openai", lambda base_url: True)
    ask(a=[YES])
    assert not any(name in ask.requests[0][0] for name in ("X-Stainless-OS", "X-Stainless-Arch"))


def test_a_new_store_is_for_its_owner_alone(ask):
    before = os.umask(0)
    try:
        ask(a=[YES])
    finally:
        os.umask(before)
    assert ask.store.stat().st_mode & 0o777 == 0o600


def reasoning_model(_, body):
    if "max_tokens" in body:
        message = "Unsupported parameter: 'max_tokens' is not supported with this model."
        return error(400, message, param="max_tokens", code="unsupported_parameter")
    if "temperature" in body:
        message = "Unsupported value: 'temperature' does not support 0.0 with this model."
        return error(400, message, param="temperature", code="unsupported_value")
    if body["max_completion_tokens"] < 1000:
        return 200, completion("", "length")
    return 200, completion(body.get("reasoning_effort", "Yes."))


@pytest.mark.parametrize(("at_openai", "trials"), [(False, 3), (True, 2)])
def test_a_reasoning_model_answers_under_the_default_settings(ask, monkeypatch, at_openai, trials):
    monkeypatch.setattr(chat_endpoint, "is_openai", lambda base_url: at_openai)
    assert ask(a=[reasoning_model], b=[reasoning_model]) == dict.fromkeys("ab", ChatReply("Yes."))
    assert len(ask.requests) == trials + 2


def test_a_users_own_limit_and_effort_are_kept_to(ask, caplog):
    ask.settings = {"max_tokens": 50}
    assert ask(a=[reasoning_model]) == {}
    assert "Raise max_tokens" in caplog.text
    ask.settings = {"max_tokens": 2000, "reasoning_effort": "low"}
    assert ask(a=[reasoning_model]) == {"a": ChatReply("low")}


@pytest.mark.parametrize(
    ("fault", "remedy"),
    [
        (error(401), "Check the key"),
        (error(403), "may use this model"),
        (error(404), "Check model and base_url"),
        (error(400, code="context_length_exceeded"), "a longer context"),
        (error(400, "Unrecognized argument: reasoning_effort"), "It rejects the request"),
        (error(503), "Try later"),
        (lambda request, _: request.send(200, b"<html>"), "ends in /v1"),
    ],
)
def test_a_remedy_names_the_real_cause(ask, fault, remedy):
    with pytest.raises(InputError, match=remedy):
        ask(**{key: [fault] for key in "abcde"})


def test_the_number_of_requests_and_their_address_come_before_the_first(ask, caplog):
    ask(a=[YES])
    caplog.clear()
    ask(a=[], b=[lambda *_: (200, completion(caplog.text))], c=[YES])
    assert f"2 requests will go to {ask.address}" in ask(b=[])["b"].text


def test_a_store_from_a_later_release_is_left_alone(ask):
    ask.store.write_text('{"format": 2}\n')
    with pytest.raises(InputError, match="later release"):
        ask(a=[YES])
    assert (ask.requests, ask.store.read_text()) == ([], '{"format": 2}\n')
