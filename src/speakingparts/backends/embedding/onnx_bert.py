"""A BERT encoder's weights as an ONNX Runtime session of fused operators.

PyTorch's exporter and ONNX Runtime's quantiser take as long as encoding 2,000 lines, and the hub
has ONNX files for few models. Writing the few nodes of a layer takes a fraction of a second.
"""

from typing import Any

import numpy as np
import onnxruntime
from onnx import TensorProto, helper, numpy_helper

_FUSED = "com.microsoft"
# Without VNNI, processors add pairs of products in 16 bits, which weights of 8 bits can overflow.
_LARGEST_WEIGHT = 63


def is_plain_bert(model: Any) -> bool:
    """Whether `OnnxBert` computes the same function as this transformers model."""
    config = model.config
    return (
        type(model).__name__ == "BertModel"
        and config.hidden_act == "gelu"
        and not config.is_decoder
        and getattr(config, "position_embedding_type", "absolute") == "absolute"
    )


class OnnxBert:
    """Takes unpadded token ids to the last hidden state, on the thread that calls it."""

    def __init__(self, model: Any, int8: bool) -> None:
        graph = _Graph(int8, model.config.layer_norm_eps)
        tables = model.embeddings
        self._words = _array(tables.word_embeddings.weight)
        self._places = _array(
            tables.position_embeddings.weight + tables.token_type_embeddings.weight[0]
        )
        state = graph.normalised(tables.LayerNorm, "tokens")
        for layer in model.encoder.layer:
            state = graph.layer(layer, state, model.config.num_attention_heads)
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        # The optimiser would put in SkipLayerNormalization, which is slower than its parts.
        options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
        self._session = onnxruntime.InferenceSession(
            graph.serialised(state), options, providers=["CPUExecutionProvider"]
        )

    def __call__(self, ids: np.ndarray) -> np.ndarray:
        tokens = self._words[ids] + self._places[: ids.shape[1]]
        return self._session.run(None, {"tokens": tokens})[0]


def _array(parameter: Any) -> np.ndarray:
    return parameter.detach().float().numpy()


class _Graph:
    """Collects nodes. Each method returns the name of its result."""

    def __init__(self, int8: bool, epsilon: float) -> None:
        self._int8, self._epsilon = int8, epsilon
        self._nodes: list[Any] = []
        self._weights: list[Any] = []

    def normalised(self, norm: Any, state: str) -> str:
        scale, shift = _array(norm.weight), _array(norm.bias)
        return self._node("LayerNormalization", state, scale, shift, epsilon=self._epsilon)

    def layer(self, layer: Any, state: str, heads: int) -> str:
        own = layer.attention.self
        parts = (own.query, own.key, own.value)
        products = [self._product(state, part) for part in parts]
        bias = np.concatenate([_array(part.bias) for part in parts])
        attended = self._node(f"{_FUSED}.MultiHeadAttention", *products, bias, num_heads=heads)
        state = self._residual(layer.attention.output, attended, state)
        dense = layer.intermediate.dense
        wide = self._node(f"{_FUSED}.BiasGelu", self._product(state, dense), _array(dense.bias))
        return self._residual(layer.output, wide, state)

    def serialised(self, output: str) -> bytes:
        inputs = [helper.make_tensor_value_info("tokens", TensorProto.FLOAT, [None] * 3)]
        outputs = [helper.make_tensor_value_info(output, TensorProto.FLOAT, None)]
        graph = helper.make_graph(self._nodes, "bert", inputs, outputs, self._weights)
        operators = [helper.make_opsetid("", 17), helper.make_opsetid(_FUSED, 1)]
        return helper.make_model(graph, opset_imports=operators, ir_version=8).SerializeToString()

    def _residual(self, block: Any, state: str, skipped: str) -> str:
        product = self._node("Add", self._product(state, block.dense), _array(block.dense.bias))
        return self.normalised(block.LayerNorm, self._node("Add", product, skipped))

    def _product(self, state: str, linear: Any) -> str:
        weight = _array(linear.weight).T
        if not self._int8:
            return self._node("MatMul", state, weight)
        step = np.abs(weight).max(axis=0).clip(1e-12) / _LARGEST_WEIGHT
        rounded = np.round(weight / step).astype(np.int8)
        return self._node(f"{_FUSED}.DynamicQuantizeMatMul", state, rounded, step)

    def _node(self, operator: str, *inputs: str | np.ndarray, **attributes: Any) -> str:
        names = [value if isinstance(value, str) else self._weight(value) for value in inputs]
        domain, _, kind = operator.rpartition(".")
        output = f"state{len(self._nodes)}"
        self._nodes.append(helper.make_node(kind, names, [output], domain=domain, **attributes))
        return output

    def _weight(self, values: np.ndarray) -> str:
        self._weights.append(numpy_helper.from_array(values, f"weight{len(self._weights)}"))
        return self._weights[-1].name
