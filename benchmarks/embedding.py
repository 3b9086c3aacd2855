"""Our embedding beside sentence-transformers, its ONNX back end and fastembed, without a cache.

Usage: python benchmarks/embedding.py DATA_DIR [PEERS_DIR] [--lines 2000] [--model NAME]

The ONNX back end needs older libraries than ours, so the peers have a folder of their own:

    pip install --no-deps --target PEERS_DIR fastembed==0.10.0 loguru mmh3 py-rust-stemmers \
        sentence-transformers==5.1.2 optimum-onnx==0.1.0 optimum==2.1.0 'transformers==4.57.*' \
        'tokenizers==0.22.*' 'huggingface-hub==0.36.*'

Each contender has a process of its own, all cores, and the same distinct lines, sorted by their
number of tokens. Each peer first tries its settings on an eighth of them, and keeps the fastest.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import numpy as np

MODEL, ONNX_MODEL = "sentence-transformers/all-MiniLM-L6-v2", "Xenova/all-MiniLM-L6-v2"
BATCH_SIZES = (8, 32)
CORES = os.cpu_count()


def ours(model, int8=False):
    """Yield each way of running, with its name. The other contenders do the same."""
    from speakingparts.backends.embedding.encoder import Encoder
    from speakingparts.backends.embedding.settings import EmbeddingModel
    from speakingparts.backends.embedding.vectors import embed_with

    encoder = Encoder(EmbeddingModel(name=model, prefix="", int8=int8))
    yield "defaults", partial(embed_with, encoder, cache=None)


def library(model):
    """As its manual shows it."""
    from sentence_transformers import SentenceTransformer

    yield "defaults", SentenceTransformer(model).encode


def library_on_onnx(_):
    """The hub's ONNX file, and the most that the library optimises without approximating."""
    from sentence_transformers import SentenceTransformer, export_optimized_onnx_model

    def load(name, file):
        network = SentenceTransformer(name, backend="onnx", model_kwargs={"file_name": file})
        network.max_seq_length = 256
        return network

    def ways(title, network):
        for size in BATCH_SIZES:
            yield f"{title}, batches of {size}", partial(network.encode, batch_size=size)

    plain = load(ONNX_MODEL, "onnx/model.onnx")
    yield from ways("as published", plain)
    with tempfile.TemporaryDirectory() as folder:
        plain.save(folder)
        export_optimized_onnx_model(plain, "O2", folder)
        yield from ways("O2", load(folder, "onnx/model_O2.onnx"))


def fastembed(_):
    """With all cores on one batch, and with a batch on each core."""
    from fastembed import TextEmbedding
    from fastembed.common.model_description import ModelSource, PoolingType

    source = ModelSource(hf=ONNX_MODEL)
    TextEmbedding.add_custom_model(ONNX_MODEL, PoolingType.MEAN, True, source, dim=384)

    def encode(network, callers, size, texts):
        batches = [texts[start : start + size] for start in range(0, len(texts), size)]
        with ThreadPoolExecutor(callers) as pool:
            return np.vstack(list(pool.map(lambda batch: list(network.embed(batch)), batches)))

    for threads, callers in ((CORES, 1), (1, CORES)):
        network = TextEmbedding(ONNX_MODEL, threads=threads)
        for size in BATCH_SIZES:
            yield f"batches of {size}, {callers} at a time", partial(encode, network, callers, size)


OURS = {
    "SentenceTransformer.encode": library,
    "speakingparts": ours,
    "speakingparts, int8": partial(ours, int8=True),
}
PEERS = {"fastembed": fastembed, "sentence-transformers on ONNX": library_on_onnx}


def timed(encode, texts):
    """Return the seconds, the processor seconds and the vectors."""
    started, used = time.perf_counter(), time.process_time()
    vectors = encode(texts)
    return time.perf_counter() - started, time.process_time() - used, vectors


def contend(name, model, folder):
    """Run one contender in this process."""
    texts, started = json.loads(Path(folder, "lines.json").read_text()), time.perf_counter()
    ways, start_up = {}, 0
    for title, encode in (OURS | PEERS)[name](model):
        encode(texts[:8])
        ways[title], start_up = encode, start_up or time.perf_counter() - started
    best = next(iter(ways))
    if len(ways) > 1:
        some = [text for row, text in enumerate(texts) if row // max(BATCH_SIZES) % 8 == 4]
        best = min(ways, key=lambda title: timed(ways[title], some)[0])
    seconds, processor, vectors = timed(ways[best], texts)
    unit = vectors / np.linalg.norm(vectors, axis=1, keepdims=True)
    np.savez(Path(folder, "result"), times=[start_up, seconds, processor], way=best, vectors=unit)


def sorted_lines(data, model, count):
    """Return the first distinct lines of a series. The model is inspected here, not when timed."""
    from tokenizers import Tokenizer

    import speakingparts

    for int8 in (False, True):
        speakingparts.embed([], model, prefix="", int8=int8)
    turns = speakingparts.read(data / "tv/tbbt.csv", method="published").turns
    texts = list(dict.fromkeys(turn.text for turn in turns))[:count]
    tokenizer = Tokenizer.from_pretrained(MODEL)
    tokenizer.no_padding()
    return sorted(texts, key=lambda text: len(tokenizer.encode(text)))


def main():
    """Print a Markdown table. The cosine is with the vectors of the first row."""
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("peers", nargs="?")
    parser.add_argument("--lines", type=int, default=2000)
    parser.add_argument("--model", default=MODEL, help="the peers always run the default one")
    options, expected = parser.parse_args(), None
    print("| Contender | Settings | Start-up | Encoding | Processor | Least cosine |")
    print("|---|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        texts = sorted_lines(options.data, options.model, options.lines)
        Path(folder, "lines.json").write_text(json.dumps(texts))
        for name in OURS | PEERS if options.peers else OURS:
            path = {"PYTHONPATH": options.peers} if name in PEERS else {}
            command = [sys.executable, __file__, "contend", name, options.model, folder]
            subprocess.run(command, env=os.environ | path, check=True)
            result = dict(np.load(Path(folder, "result.npz")))
            expected = result["vectors"] if expected is None else expected
            times = " | ".join(f"{seconds:.1f} s" for seconds in result["times"])
            cosine = (result["vectors"] * expected).sum(axis=1).min()
            print(f"| {name} | {result['way']} | {times} | {cosine:.6f} |", flush=True)


if __name__ == "__main__":
    contend(*sys.argv[2:]) if sys.argv[1:2] == ["contend"] else main()
