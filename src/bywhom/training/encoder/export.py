"""Saving a trained network as int8 ONNX, which runs without PyTorch."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

import torch
from onnxruntime.quantization import QuantType, quantize_dynamic
from torch import Tensor, nn
from transformers import PreTrainedModel


def export(
    network: nn.Module, sample: Mapping[str, Tensor], outputs: Sequence[str], path: Path
) -> None:
    """`sample` has the inputs for a batch of one. Their second axis may have any length."""
    for part in network.modules():
        if isinstance(part, PreTrainedModel):
            part.set_attn_implementation("eager")  # the default is exported with costly guards
    with TemporaryDirectory() as scratch:
        torch.onnx.export(
            network.eval(),
            tuple(sample.values()),
            exact := Path(scratch, "exact.onnx"),
            input_names=list(sample),
            output_names=outputs,
            dynamic_axes={name: {1: f"{name}_length"} for name in sample},
            dynamo=False,
        )
        quantize_dynamic(
            exact,
            path,
            op_types_to_quantize=["MatMul", "Gather"],
            weight_type=QuantType.QInt8,
            per_channel=True,
            reduce_range=True,  # or sums overflow on x86 processors that lack VNNI
        )
