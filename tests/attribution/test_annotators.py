import json
import re
from types import SimpleNamespace

import pytest
from examples import prose, read_novel, said

from speakingparts.attribution.annotators import choice, stanza_annotator
from speakingparts.attribution.settings import NovelSettings
from speakingparts.errors import InputError
from speakingparts.model import Method
from speakingparts.readers.novel.book import lay_out

TEXT = prose("""
    Mrs. Hale met Tom in Leeds, and she waved.
    "Is it late?" asked Mrs. Hale.
    "It is," said Tom.
""")
SAID = [("Mrs. Hale", "Is it late?"), ("Tom", "It is,")]
TOKEN = re.compile(r"Mrs\.|\w+|\S")


def names(annotations, text=TEXT):
    return [span.of(text) for span in annotations.names]


def test_a_real_ner_model_and_its_cache(save, tmp_path):
    settings = NovelSettings(annotator="transformers")
    assert said(read_novel(save("a.txt", TEXT), Method.BEST, settings, cache=tmp_path)) == SAID

    (file,) = tmp_path.rglob("*.json")
    stored = json.loads(file.read_text())
    file.write_text(json.dumps([stored[0], stored[1][:1], *stored[2:]]))
    assert names(choice.annotate(lay_out(TEXT), settings, tmp_path)) == ["Mrs. Hale"]
    file.write_text("[[")
    assert len(choice.annotate(lay_out(TEXT), settings, tmp_path).names) == 4


@pytest.fixture(scope="module")
def stanza_dir(tmp_path_factory):
    """A tiny NER model, trained here, with rule-based variants of the other two processors."""
    from stanza.models import ner_tagger
    from stanza.models.common.doc import Document
    from stanza.pipeline.processor import ProcessorVariant, register_processor_variant

    folder = tmp_path_factory.mktemp("stanza")
    tags = {"Hale": "S-PERSON", "Tom": "S-PERSON", "Leeds": "S-GPE"}
    sentences = [
        [{"text": w, "ner": tags.get(w, "O")} for w in TOKEN.findall(line)]
        for line in TEXT.split("\n\n")
    ]
    (folder / "train.json").write_text(json.dumps(sentences * 4))
    options = (
        "--shorthand en_tiny --no_pretrain --word_emb_dim 0 --hidden_dim 24 --char_hidden_dim 24 "
        "--char_emb_dim 16 --dropout 0 --word_dropout 0 --optim adam --lr 0.02 --max_steps 80 "
        "--eval_interval 40 --save_name tiny.pt --cpu"
    )
    data = str(folder / "train.json")
    ner_tagger.main(
        [
            *options.split(),
            "--train_file",
            data,
            "--eval_file",
            data,
            "--save_dir",
            str(folder / "en/ner"),
        ]
    )

    @register_processor_variant("tokenize", "rules")
    class Tokenizer(ProcessorVariant):
        def __init__(self, config):
            pass

        def process(self, text):
            text = getattr(text, "text", text)
            if "BOOM" in text:
                raise IndexError("a bad span")
            lines = (list(TOKEN.finditer(text, *line.span())) for line in re.finditer(r".+", text))
            return Document(
                [
                    [
                        {"text": m[0], "misc": f"start_char={m.start()}|end_char={m.end()}"}
                        for m in line
                    ]
                    for line in lines
                ],
                text,
            )

    @register_processor_variant("coref", "rules")
    class Coreference(ProcessorVariant):
        """Links every "she" to Tom, which the built-in annotator would not."""

        OVERRIDE = True

        def __init__(self, config):
            pass

        def process(self, document):
            mentions = [
                SimpleNamespace(sentence=s, start_word=w, end_word=w + 1)
                for s, sentence in enumerate(document.sentences)
                for w, word in enumerate(sentence.words)
                if word.text in ("Tom", "she")
            ]
            document._coref = [SimpleNamespace(mentions=mentions)]
            return document

    default = {"tokenize": "rules", "ner": "tiny", "coref": "rules"}
    language = {
        "lang_name": "English",
        "packages": {"default": default},
        **{k: {v: {}} for k, v in default.items()},
    }
    (folder / "resources.json").write_text(json.dumps({"en": language}))
    return str(folder)


def with_stanza(folder, *processors):
    return NovelSettings(
        annotator="stanza", stanza_dir=folder, stanza_processors=["tokenize", "ner", *processors]
    )


@pytest.mark.parametrize("method", Method)
def test_a_real_stanza_pipeline(save, stanza_dir, method):
    assert said(read_novel(save("a.txt", TEXT), method, with_stanza(stanza_dir))) == SAID


def test_stanzas_coreference_links_each_pronoun_once_across_windows(stanza_dir, monkeypatch):
    monkeypatch.setattr(stanza_annotator, "_WORDS", 45)
    monkeypatch.setattr(stanza_annotator, "_OVERLAP", 20)
    text = (TEXT + "\n") * 6
    annotations = choice.annotate(lay_out(text), with_stanza(stanza_dir, "coref"))
    assert names(annotations, text) == ["Mrs. Hale", "Tom"] * 12
    assert [n.of(text) for m, n in annotations.links if m.of(text) == "she"] == ["Tom"] * 6


def test_one_bad_passage_does_not_lose_the_book(save, stanza_dir, monkeypatch):
    monkeypatch.setattr(stanza_annotator, "_WORDS", 25)
    monkeypatch.setattr(stanza_annotator, "_OVERLAP", 0)
    work = read_novel(
        save("a.txt", f"{TEXT}\nIt went BOOM.\n\n{TEXT}\n{TEXT}"),
        Method.BEST,
        with_stanza(stanza_dir),
    )
    assert said(work) == SAID * 3
    assert "failed on 1 passage" in work.notes[0]


def test_missing_stanza_models_are_a_clear_error(tmp_path):
    with pytest.raises(InputError, match="stanza_dir"):
        choice.annotate(lay_out(TEXT), with_stanza(str(tmp_path)))
