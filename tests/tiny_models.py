"""Embedding models with random weights, small enough to be made in a test."""

import json
import string

POOLING_KEYS = {
    "mean": "mean_tokens",
    "cls": "cls_token",
    "max": "max_tokens",
    "lasttoken": "lasttoken",
    "mean_sqrt_len_tokens": "mean_sqrt_len_tokens",
    "weightedmean": "weightedmean_tokens",
}
WIDTH = 16


def tiny_model(folder, kind="Bert", poolings=("mean",), after=(), files=None, **config):
    """Write a model that spells words out. `files` adds keys to its JSON files, by their names."""
    import torch
    import transformers

    torch.manual_seed(0)
    signs = string.ascii_letters + string.punctuation
    vocabulary = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *signs, *(f"##{s}" for s in signs)]
    sizes = {"hidden_size": WIDTH, "intermediate_size": 32, "max_position_embeddings": 64}
    shape = {"num_hidden_layers": 2, "num_attention_heads": 2, "vocab_size": len(vocabulary)}
    settings = getattr(transformers, f"{kind}Config")(**sizes, **shape, **config)
    model = getattr(transformers, f"{kind}Model")(settings)
    for parameter in model.parameters():
        parameter.data += 0.2 * torch.randn_like(parameter)  # biases start at zero
    model.save_pretrained(folder)
    (folder / "vocab.txt").write_text("\n".join(vocabulary))
    modules = [("Transformer", ""), ("Pooling", "pooling")]
    for number, module in enumerate(after):
        (folder / f"after{number}").mkdir(exist_ok=True)
        module.save(str(folder / f"after{number}"))
        modules.append((type(module).__name__, f"after{number}"))
    modes = {f"pooling_mode_{key}": name in poolings for name, key in POOLING_KEYS.items()}
    contents = {
        "tokenizer_config.json": {"tokenizer_class": "BertTokenizer", "do_lower_case": False},
        "sentence_bert_config.json": {"max_seq_length": 48},
        "config_sentence_transformers.json": {},
        "pooling/config.json": {"word_embedding_dimension": WIDTH, **modes},
    }
    (folder / "pooling").mkdir(exist_ok=True)
    for name, content in contents.items():
        (folder / name).write_text(json.dumps(content | (files or {}).get(name, {})))
    listed = [
        {"idx": n, "name": str(n), "path": path, "type": f"sentence_transformers.models.{name}"}
        for n, (name, path) in enumerate(modules)
    ]
    (folder / "modules.json").write_text(json.dumps(listed))
    return str(folder)
