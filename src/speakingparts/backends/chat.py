"""The two routes to a language model: an OpenAI-compatible endpoint, and transformers."""

import os
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any, NamedTuple

from speakingparts.backends.chat_settings import LanguageModel
from speakingparts.errors import InputError

_ATTEMPTS = 8
_LONGEST_WAIT_SECONDS = 120
_TIMEOUT_SECONDS = 120
_RESUME = "The answers so far are kept, and the next run goes on from there"


class Reply(NamedTuple):
    """A model's words, and whether its service said that it refused."""

    text: str
    refused: bool = False


Chat = Callable[[str, str], Reply]


def open_chat(judge: LanguageModel) -> Chat:
    """Return a function from a system prompt and a question to the reply."""
    return LocalChat(judge) if judge.local else EndpointChat(judge)


class EndpointChat:
    """Waits out rate limits and outages. Stops at once when waiting cannot help."""

    def __init__(self, judge: LanguageModel) -> None:
        from openai import OpenAI

        self._judge, self._who = judge, f"The judge {judge.name}"
        self._key = os.environ.get(judge.api_key_env or "", "").strip()
        if judge.api_key_env and not self._key:
            raise InputError(self._who, f"{judge.api_key_env} is not set", "Export the key in it")
        # The client's own retries cannot tell a rate limit from a spent quota.
        self._client = OpenAI(
            base_url=judge.base_url,
            api_key=self._key or "none",
            max_retries=0,
            timeout=_TIMEOUT_SECONDS,
        )

    def __call__(self, system: str, question: str) -> Reply:
        import openai

        for attempt in range(_ATTEMPTS):
            try:
                return self._ask(system, question)
            except openai.APIError as error:
                if error.code in ("content_filter", "content_policy_violation"):
                    return Reply("", refused=True)
                self._wait_or_stop(error, attempt)
        raise AssertionError("The last attempt either returns or stops.")

    def _ask(self, system: str, question: str) -> Reply:
        options: dict[str, Any] = self._judge.model_dump(
            include={"model", "temperature", "max_tokens"}, exclude_none=True
        )
        messages: Any = _messages(system, question)
        completion = self._client.chat.completions.create(messages=messages, **options)
        if not getattr(completion, "choices", None):
            raise InputError(self._who, "Its reply is no chat completion", "Check base_url")
        choice = completion.choices[0]
        refused = bool(choice.message.refusal) or choice.finish_reason == "content_filter"
        return Reply(self._masked(choice.message.content or choice.message.refusal or ""), refused)

    def _wait_or_stop(self, error: Any, attempt: int) -> None:
        status = getattr(error, "status_code", None)
        if "insufficient_quota" in (error.code, error.type) or status == 402:
            raise InputError(self._who, "Its quota is used up", f"Add credit. {_RESUME}") from None
        cause = f"The endpoint failed ({self._masked(error.message)[:300]})"
        if status is not None and status < 500 and status not in (408, 409, 429):
            raise InputError(self._who, cause, "Check its key, model and base_url") from None
        if attempt + 1 == _ATTEMPTS:
            raise InputError(self._who, cause, f"Try later. {_RESUME}") from None
        seconds = 2.0**attempt / 2
        with suppress(AttributeError, KeyError, ValueError):
            seconds = max(float(error.response.headers["Retry-After"]), 0)
        time.sleep(min(seconds, _LONGEST_WAIT_SECONDS))

    def _masked(self, text: str) -> str:
        """Some services quote the key back."""
        return text.replace(self._key, "[key]") if self._key else text


class LocalChat:
    """Greedy decoding, with a chat model or an instruction-tuned one such as FLAN-T5."""

    def __init__(self, judge: LanguageModel) -> None:
        import torch
        import transformers as hf

        hf.logging.disable_progress_bar()
        try:
            self._has_encoder = hf.AutoConfig.from_pretrained(judge.model).is_encoder_decoder
            loader = hf.AutoModelForSeq2SeqLM if self._has_encoder else hf.AutoModelForCausalLM
            on_gpu = torch.cuda.is_available()
            model = loader.from_pretrained(judge.model, dtype="auto" if on_gpu else torch.float32)
            self._tokenizer = hf.AutoTokenizer.from_pretrained(judge.model)
        except (OSError, ValueError) as error:
            cause = f"The language model cannot be loaded ({str(error).splitlines()[0]})"
            raise InputError(judge.model, cause, "Check the name and the network") from error
        self._model, self._most = model.to("cuda" if on_gpu else "cpu"), judge.max_tokens or 256

    def __call__(self, system: str, question: str) -> Reply:
        tokenizer = self._tokenizer
        if tokenizer.chat_template:
            inputs = tokenizer.apply_chat_template(
                _messages(system, question),
                add_generation_prompt=True,
                return_dict=True,
                return_tensors="pt",
            )
        else:
            inputs = tokenizer(f"{system}\n\n{question}", return_tensors="pt")
        inputs = inputs.to(self._model.device)
        (tokens,) = self._model.generate(**inputs, max_new_tokens=self._most, do_sample=False)
        new = tokens if self._has_encoder else tokens[inputs["input_ids"].shape[1] :]
        return Reply(tokenizer.decode(new, skip_special_tokens=True))


def _messages(system: str, question: str) -> list[dict[str, str]]:
    roles = {"system": system, "user": question}
    return [{"role": role, "content": content} for role, content in roles.items() if content]
