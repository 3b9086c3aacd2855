import hashlib
import json
import re
import shutil
from dataclasses import fields
from pathlib import Path
from types import SimpleNamespace

import pytest
from examples import prose, read_novel, said
from local_server import serve

from speakingparts.attribution.annotators import choice, stanza_annotator
from speakingparts.attribution.settings import NovelSettings
from speakingparts.errors import InputError
from speakingparts.model import Method
from speakingparts.readers.novel.book import lay_out
from speakingparts.study.stages.downloads import download_model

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
    (folder / "train.json").write_text(json.dumps(sentences))
    options = (
        "--shorthand en_tiny --no_pretrain --word_emb_dim 0 --hidden_dim 24 --char_hidden_dim 24 "
        "--char_emb_dim 16 --dropout 0 --word_dropout 0 --optim adam --lr 0.05 --max_steps 25 "
        "--eval_interval 25 --save_name tiny.pt --cpu"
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


def test_a_processor_that_stanza_would_leave_out_is_an_error(stanza_dir, tmp_path):
    folder = Path(shutil.copytree(stanza_dir, tmp_path / "models"))
    resources = json.loads((folder / "resources.json").read_text())
    del resources["en"]["packages"]["default"]["coref"]
    (folder / "resources.json").write_text(json.dumps(resources))
    with pytest.raises(InputError, match="no model for coref"):
        choice.annotate(lay_out(TEXT), with_stanza(str(folder), "coref"))


@pytest.fixture(scope="module")
def coreference_model(tmp_path_factory):
    """Stanza's real coreference network over a tiny BERT, with random weights."""
    import torch
    import transformers as hf
    from stanza.models.coref import config, model

    torch.manual_seed(0)
    folder = tmp_path_factory.mktemp("coref")
    words = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]"]
    hf.BertTokenizer(vocab={word: n for n, word in enumerate(words)}).save_pretrained(folder)
    sizes = {"num_hidden_layers": 1, "num_attention_heads": 1, "intermediate_size": 4}
    hf.BertModel(hf.BertConfig(vocab_size=5, hidden_size=4, **sizes)).save_pretrained(folder)
    values = {field.name: 4 if field.type is int else 0 for field in fields(config.Config)}
    values |= {"bert_model": str(folder), "bert_window_size": 128, "device": "cpu"}
    values |= {"tokenizer_kwargs": {}, "full_pairwise": True, "sp_embedding_size": 64}
    network = model.CorefModel(config=config.Config(**values), build_optimizers=False)
    network.save_weights(str(folder / "coref.pt"), save_optimizers=False)
    return (folder / "coref.pt").read_bytes()


@pytest.mark.parametrize("own_folder", [True, False])
def test_the_download_step_brings_coreference_too_and_then_no_network_is_needed(
    stanza_dir, coreference_model, own_folder, tmp_path, monkeypatch
):
    import stanza

    ner = Path(stanza_dir, "en/ner/tiny.pt").read_bytes()
    models, requests = {"/ner/tiny.pt": ner, "/coref/tiny.pt": coreference_model}, []
    # As in Stanza's own index, coreference is no part of the default package.
    default = {"tokenize": "rules", "ner": "tiny", "optional": {"coref": "tiny"}}
    english = {"lang_name": "English", "packages": {"default": default}, "tokenize": {}} | {
        path.split("/")[1]: {"tiny": {"md5": hashlib.md5(data).hexdigest()}}
        for path, data in models.items()
    }

    def answer(request, _):
        requests.append(request.path)
        if request.path in models:
            return request.send(200, models[request.path])
        return 200, {"url": f"{address}/{{filename}}", "en": english}

    def pipeline(*arguments, model_dir, **options):
        folder = model_dir or str(tmp_path)  # in the place of Stanza's own
        return real_pipeline(*arguments, model_dir=folder, resources_url=address, **options)

    real_pipeline = stanza.Pipeline
    monkeypatch.setattr(stanza, "Pipeline", pipeline)
    settings = with_stanza(str(tmp_path) if own_folder else None, "coref")
    with serve(answer) as address:
        download_model("annotator", settings.model_dump(mode="json"))
        assert set(requests[1:]) == set(models)
        stanza_annotator.load_pipeline.cache_clear()
        annotations = choice.annotate(lay_out(TEXT), settings)
    stanza_annotator.load_pipeline.cache_clear()
    assert (names(annotations), list(annotations.notes)) == (["Mrs. Hale", "Tom"] * 2, [])
    assert len(requests) == 3
