"""The two routes to a language model: an OpenAI-compatible endpoint, and transformers."""

import os
from collections.abc import Callable
from typing import Any, NamedTuple

from speakingparts.backends.chat_settings import LanguageModel
from speakingparts.backends.retries import with_retries
from speakingparts.errors import InputError

_ATTEMPTS = 8
_LONGEST_WAIT_SECONDS = 120
_TIMEOUT_SECONDS = 120
_REFUSAL_CODES = ("content_filter", "content_policy_violation")
# Beside those from 500 up.
_STATUSES_THAT_MAY_CLEAR = (408, 409, 429)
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

        retrying = with_retries(_ATTEMPTS, _may_clear, _LONGEST_WAIT_SECONDS)
        try:
            return retrying(self._ask, system, question)
        except openai.APIError as error:
            if error.code in _REFUSAL_CODES:
                return Reply("", refused=True)
            raise self._explained(error) from None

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

    def _explained(self, error: Any) -> InputError:
        if _is_out_of_quota(error):
            return InputError(self._who, "Its quota is used up", f"Add credit. {_RESUME}")
        cause = f"The endpoint failed ({self._masked(error.message)[:300]})"
        if _may_clear(error):
            return InputError(self._who, cause, f"Try later. {_RESUME}")
        return InputError(self._who, cause, "Check its key, model and base_url")

    def _masked(self, text: str) -> str:
        """Some services quote the key back."""
        return text.replace(self._key, "[key]") if self._key else text


def _may_clear(error: BaseException) -> bool:
    from openai import APIError

    if not isinstance(error, APIError) or error.code in _REFUSAL_CODES or _is_out_of_quota(error):
        return False
    status = getattr(error, "status_code", None)  # none if the endpoint was not reached
    return status is None or status >= 500 or status in _STATUSES_THAT_MAY_CLEAR


def _is_out_of_quota(error: Any) -> bool:
    status = getattr(error, "status_code", None)
    return "insufficient_quota" in (error.code, error.type) or status == 402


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
        self._model = model.to("cuda" if on_gpu else "cpu")
        self._most_tokens = judge.max_tokens or 256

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
        (tokens,) = self._model.generate(
            **inputs, max_new_tokens=self._most_tokens, do_sample=False
        )
        new = tokens if self._has_encoder else tokens[inputs["input_ids"].shape[1] :]
        return Reply(tokenizer.decode(new, skip_special_tokens=True))


def _messages(system: str, question: str) -> list[dict[str, str]]:
    roles = {"system": system, "user": question}
    return [{"role": role, "content": content} for role, content in roles.items() if content]
