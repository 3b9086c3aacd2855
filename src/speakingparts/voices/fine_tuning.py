"""The embedding model itself, trained to name speakers. It takes hours without a GPU."""

import numpy as np
import pandas as pd
import torch
from sentence_transformers.util import batch_to_device
from sklearn.utils.class_weight import compute_sample_weight
from transformers import get_linear_schedule_with_warmup

from speakingparts.backends.embedding.encoder import Encoder
from speakingparts.backends.embedding.settings import EmbeddingModel
from speakingparts.machine import progress
from speakingparts.voices.folds import make_folds
from speakingparts.voices.settings import VoicesSettings

_LINES_PER_BATCH = 32
_MOST_TOKENS = 96
_ENCODER_RATE, _HEAD_RATE = 5e-5, 1e-3
_WARM_UP_SHARE = 0.1


def fine_tuned_logits(
    lines: pd.DataFrame, model: EmbeddingModel, settings: VoicesSettings
) -> np.ndarray:
    """Return each line's logits, from a fresh copy of the model trained on the other folds."""
    speaker, texts = lines["speaker"].cat.codes.to_numpy(), lines["text"].to_numpy()
    logits = np.empty((len(lines), speaker.max() + 1), dtype=np.float32)
    for train, test in make_folds(lines, settings.folds, settings.seed):
        torch.manual_seed(settings.seed)
        classifier = SpeakerClassifier(model, logits.shape[1])
        classifier.learn(texts[train], speaker[train], settings)
        logits[test] = classifier.predict(texts[test])
    return logits


class SpeakerClassifier(torch.nn.Module):
    """An encoder with a linear head."""

    def __init__(self, model: EmbeddingModel, speakers: int) -> None:
        super().__init__()
        encoder = Encoder(model.model_copy(update={"int8": False}))
        # In 16 bits, as some models are stored, the optimiser divides by zero.
        self.network, self.prefix = encoder.network.float(), encoder.prefix
        self.network.max_seq_length = min(self.network.max_seq_length, _MOST_TOKENS)
        layers = (
            torch.nn.LayerNorm(encoder.dimensions),
            torch.nn.Linear(encoder.dimensions, speakers),
        )
        self.head = torch.nn.Sequential(*layers).to(self.network.device)

    def forward(self, texts: np.ndarray) -> torch.Tensor:
        inputs = self.network.preprocess(texts.tolist(), self.prefix)
        outputs = self.network(batch_to_device(inputs, self.network.device))
        return self.head(outputs["sentence_embedding"].float())

    def learn(self, texts: np.ndarray, speaker: np.ndarray, settings: VoicesSettings) -> None:
        random, epochs = np.random.default_rng(settings.seed), range(settings.fine_tune_epochs)
        batches = [rows for _ in epochs for rows in _batches(texts, random)]
        groups = ((self.network, _ENCODER_RATE), (self.head, _HEAD_RATE))
        optimiser = torch.optim.AdamW({"params": m.parameters(), "lr": rate} for m, rate in groups)
        warm_up = int(_WARM_UP_SHARE * len(batches))
        schedule = get_linear_schedule_with_warmup(optimiser, warm_up, len(batches))
        device = self.network.device
        labels = torch.tensor(speaker, dtype=torch.long, device=device)
        weights = torch.tensor(compute_sample_weight("balanced", speaker)).float().to(device)
        self.train()
        for rows in progress(batches, "Fine-tuning", "batches"):
            losses = torch.nn.functional.cross_entropy(
                self(texts[rows]), labels[rows], reduction="none"
            )
            (losses * weights[rows]).mean().backward()
            optimiser.step()
            schedule.step()
            optimiser.zero_grad()

    def predict(self, texts: np.ndarray) -> np.ndarray:
        self.eval()
        batches = _batches(texts, np.random.default_rng(0))
        with torch.inference_mode():
            logits = torch.cat([self(texts[rows]) for rows in batches]).cpu().numpy()
        return logits[np.concatenate(batches).argsort()]


def _batches(texts: np.ndarray, random: np.random.Generator) -> list[np.ndarray]:
    """Shuffled batches of lines of about one length, which saves padding."""
    order = np.argsort([len(text) * random.uniform(0.85, 1.15) for text in texts])
    batches = np.array_split(order, max(len(texts) // _LINES_PER_BATCH, 1))
    return [batches[i] for i in random.permutation(len(batches))]
