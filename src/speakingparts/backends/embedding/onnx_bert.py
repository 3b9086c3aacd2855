"""A BERT encoder's weights as an ONNX Runtime session of fused operators.

PyTorch's exporter and ONNX Runtime's quantiser take as long as encoding 2,000 lines, and the hub
has ONNX files for few models. Writing the few nodes of a layer takes a fraction of a second.
"""

from collections.abc import Mapping
from typing import Any

import numpy as np
import onnxruntime
from onnx import TensorProto, helper, numpy_helper

onnxruntime.disable_telemetry_events()  # for a program that imported it before this package

_FUSED = "com.microsoft"
# Without VNNI, processors add pairs of products in 16 bits, which weights of 8 bits can overflow.
_LARGEST_WEIGHT = 63


class OnnxBert:
    """Takes unpadded token ids to the last hidden state, on the thread that calls it.

    `weights` are named as in the `BertModel` of transformers.
    """

    def __init__(
        self, weights: Mapping[str, np.ndarray], layers: int, heads: int, epsilon: float, int8: bool
    ) -> None:
        self._words = weights["embeddings.word_embeddings.weight"]
        self._places = (
            weights["embeddings.position_embeddings.weight"]
            + weights["embeddings.token_type_embeddings.weight"][0]
        )
        graph = _Graph(weights, heads, epsilon, int8)
        state = graph.normalised("embeddings", graph.by_token("tokens"))
        for layer in range(layers):
            state = graph.layer(f"encoder.layer.{layer}", state)
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        # The optimiser would put in SkipLayerNormalization, which is slower than its parts.
        options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
        self._session = onnxruntime.InferenceSession(
            graph.serialised(graph.by_line(state)), options, providers=["CPUExecutionProvider"]
        )

    def __call__(self, ids: np.ndarray) -> np.ndarray:
        tokens = self._words[ids]
        tokens += self._places[: ids.shape[1]]
        return self._session.run(None, {"tokens": tokens})[0]


class _Graph:
    """Collects nodes. Each method returns the name of its result.

    A state has a row for each token of the batch. Only attention needs to know the lines.
    """

    def __init__(
        self, weights: Mapping[str, np.ndarray], heads: int, epsilon: float, int8: bool
    ) -> None:
        self._named, self._heads, self._epsilon, self._int8 = weights, heads, epsilon, int8
        self._nodes: list[Any] = []
        self._weights: list[Any] = []
        self._shape = self._node("Shape", "tokens")

    def by_token(self, state: str) -> str:
        return self._node("Flatten", state, axis=2)

    def by_line(self, state: str) -> str:
        return self._node("Reshape", state, self._shape)

    def normalised(self, block: str, state: str) -> str:
        scale, shift = self._parameters(f"{block}.LayerNorm")
        return self._node("LayerNormalization", state, scale, shift, epsilon=self._epsilon)

    def layer(self, layer: str, state: str) -> str:
        """Keys need no bias, as softmax ignores it. That of the values passes through attention."""
        query, key, value, output, wide, narrow = (
            self._parameters(f"{layer}.{name}")
            for name in (
                "attention.self.query",
                "attention.self.key",
                "attention.self.value",
                "attention.output.dense",
                "intermediate.dense",
                "output.dense",
            )
        )
        parts = (self._linear(state, *part) for part in (query, key[:1], value[:1]))
        attended = self._node(
            f"{_FUSED}.MultiHeadAttention", *map(self.by_line, parts), num_heads=self._heads
        )
        mixed = self._linear(self.by_token(attended), output[0], output[1] + output[0] @ value[1])
        state = self.normalised(f"{layer}.attention.output", self._node("Add", mixed, state))
        fed = self._linear(self._node(f"{_FUSED}.Gelu", self._linear(state, *wide)), *narrow)
        return self.normalised(f"{layer}.output", self._node("Add", fed, state))

    def serialised(self, output: str) -> bytes:
        inputs = [helper.make_tensor_value_info("tokens", TensorProto.FLOAT, [None] * 3)]
        outputs = [helper.make_tensor_value_info(output, TensorProto.FLOAT, None)]
        graph = helper.make_graph(self._nodes, "bert", inputs, outputs, self._weights)
        operators = [helper.make_opsetid("", 17), helper.make_opsetid(_FUSED, 1)]
        return helper.make_model(graph, opset_imports=operators, ir_version=8).SerializeToString()

    def _parameters(self, module: str) -> tuple[np.ndarray, np.ndarray]:
        return self._named[f"{module}.weight"], self._named[f"{module}.bias"]

    def _linear(self, state: str, weight: np.ndarray, *bias: np.ndarray) -> str:
        if not self._int8:
            return self._node("Gemm", state, weight, *bias, transB=1)
        step = np.abs(weight).max(axis=1).clip(1e-12) / _LARGEST_WEIGHT
        rounded, no_zero_point = np.round(weight.T / step).astype(np.int8), ""
        operator = f"{_FUSED}.DynamicQuantizeMatMul"
        return self._node(operator, state, rounded, step, no_zero_point, *bias)

    def _node(self, operator: str, *inputs: str | np.ndarray, **attributes: Any) -> str:
        names = [value if isinstance(value, str) else self._weight(value) for value in inputs]
        domain, _, kind = operator.rpartition(".")
        output = f"state{len(self._nodes)}"
        self._nodes.append(helper.make_node(kind, names, [output], domain=domain, **attributes))
        return output

    def _weight(self, values: np.ndarray) -> str:
        self._weights.append(numpy_helper.from_array(values, f"weight{len(self._weights)}"))
        return self._weights[-1].name
