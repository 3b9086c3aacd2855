"""A language model that runs here, with transformers."""

from typing import Any

import torch
import transformers as hf
from jinja2 import TemplateError

from speakingparts.backends.chat_replies import ChatReply, QuestionError, messages
from speakingparts.backends.chat_settings import ChatSettings
from speakingparts.files.pretrained import cannot_load

_MOST_TOKENS_UNLESS_SET = 2048


class LocalChat:
    """Greedy decoding, with a chat model or an instruction-tuned one such as FLAN-T5."""

    def __init__(self, settings: ChatSettings) -> None:
        hf.logging.disable_progress_bar()
        name = settings.model
        try:
            config = hf.AutoConfig.from_pretrained(name)
            self._has_encoder = config.is_encoder_decoder
            loader = hf.AutoModelForSeq2SeqLM if self._has_encoder else hf.AutoModelForCausalLM
            on_gpu = torch.cuda.is_available()
            model = loader.from_pretrained(name, dtype="auto" if on_gpu else torch.float32)
            self._tokenizer = hf.AutoTokenizer.from_pretrained(name)
        except Exception as error:  # the library's errors share no base class
            raise cannot_load(name, "The language model", error) from error
        self._model = model.to("cuda" if on_gpu else "cpu")
        self._who = settings.title
        self._most_tokens = settings.max_tokens or _MOST_TOKENS_UNLESS_SET
        self._context = getattr(config, "max_position_embeddings", None)

    def __call__(self, system: str, question: str) -> ChatReply:
        inputs = self._tokens_of(system, question).to(self._model.device)
        length = inputs["input_ids"].shape[1]
        room = min(
            self._most_tokens, self._context - length if self._context else self._most_tokens
        )
        if room <= 0:
            cause = f"A question of {length} tokens is more than it can read"
            raise QuestionError(self._who, cause, "Choose a model with a longer context")
        (tokens,) = self._model.generate(**inputs, max_new_tokens=room, do_sample=False)
        new = tokens[1:] if self._has_encoder else tokens[length:]  # a decoder has a start token
        cut = len(new) >= room and int(new[-1]) not in self._tokenizer.all_special_ids
        return ChatReply.of(self._tokenizer.decode(new, skip_special_tokens=True), cut=cut)

    def _tokens_of(self, system: str, question: str) -> Any:
        tokenizer = self._tokenizer
        for mark in tokenizer.all_special_tokens:  # a user's text must not end its own message
            question = question.replace(mark, " ")
        if not tokenizer.chat_template:
            return tokenizer(f"{system}\n\n{question}", return_tensors="pt")
        return tokenizer.apply_chat_template(
            messages(system, question, system_role=self._has_system_role()),
            add_generation_prompt=True,
            return_dict=True,
            return_tensors="pt",
        )

    def _has_system_role(self) -> bool:
        """Some templates refuse the role, and some leave its message out without a word."""
        trial = messages("A trial.", "Hello.", system_role=True)
        try:
            return "A trial." in self._tokenizer.apply_chat_template(trial, tokenize=False)
        except TemplateError:
            return False
