"""The real transformers, with a model of random weights and a vocabulary of a few words."""

import pytest

from speakingparts.backends.chat import ChatQuestion, ask_all, open_chat
from speakingparts.backends.chat_replies import QuestionError
from speakingparts.backends.chat_settings import ChatSettings

WORDS = ["<end>", "<unknown>", "system", "user", "Be", "brief", "Soup"]
EACH = "{% for message in messages %}STEP {{ message.role }} {{ message.content }} {% endfor %}"
REFUSES = "{% if message.role == 'system' %}{{ raise_exception('No system role') }}{% endif %}"
DROPS = "{% if message.role == 'system' %}{% continue %}{% endif %}"


@pytest.fixture
def chat_with(tmp_path, monkeypatch):
    """Open a model whose template has this step. `chat_with.prompts` is what the model was given."""
    import torch
    import transformers as hf
    from tokenizers import Tokenizer, models, pre_tokenizers

    words = Tokenizer(models.WordLevel({word: n for n, word in enumerate(WORDS)}, "<unknown>"))
    words.pre_tokenizer = pre_tokenizers.Whitespace()
    config = hf.GPT2Config(
        vocab_size=len(WORDS), n_positions=16, n_embd=4, n_layer=1, n_head=1,
        bos_token_id=0, eos_token_id=0,
    )  # fmt: skip
    torch.manual_seed(0)
    model = hf.GPT2LMHeadModel(config)
    model.generation_config.suppress_tokens = [0, 1]  # so that it never ends by itself
    model.save_pretrained(tmp_path)
    generate = hf.GPT2LMHeadModel.generate

    def overheard(self, input_ids, **options):
        make.prompts.append(" ".join(WORDS[token] for token in input_ids[0]))
        return generate(self, input_ids=input_ids, **options)

    def make(step=""):
        tokenizer = hf.PreTrainedTokenizerFast(tokenizer_object=words, eos_token="<end>")
        tokenizer.chat_template = EACH.replace("STEP", step)
        tokenizer.save_pretrained(tmp_path)
        return open_chat(ChatSettings(model=str(tmp_path), local=True, max_tokens=2))

    monkeypatch.setattr(hf.GPT2LMHeadModel, "generate", overheard)
    make.prompts = []
    return make


def test_the_system_prompt_reaches_a_model_whatever_its_template(chat_with):
    for step in ("", REFUSES, DROPS):
        chat_with(step)("Be brief", "Soup")
    assert chat_with.prompts == ["system Be brief user Soup", *["user Be brief Soup"] * 2]


def test_a_cut_reply_a_long_question_and_a_text_with_the_models_own_marks(chat_with):
    chat = chat_with()
    assert chat("", "Soup <end> Soup").cut
    assert chat_with.prompts == ["user Soup Soup"]
    with pytest.raises(QuestionError, match="more than it can read"):
        chat("", "Soup " * 16)


def test_a_local_model_that_broke_off_is_asked_again_only_with_more_room(chat_with, tmp_path):
    chat_with()
    question = ChatQuestion(key="a", id="a", system="", text="Soup")
    for room in (2, 2, 3):
        settings = ChatSettings(model=str(tmp_path), local=True, max_tokens=room)
        assert ask_all([question], settings, tmp_path / "replies.jsonl", about="soup") == {}
    assert len(chat_with.prompts) == 2
