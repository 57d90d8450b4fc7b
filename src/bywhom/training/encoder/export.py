"""Saving a trained network as int8 ONNX, which runs without PyTorch."""

from collections.abc import Callable, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

import torch
from onnxruntime.quantization import QuantType, quantize_dynamic
from torch import Tensor, nn

from bywhom.language.pieces import Inputs
from bywhom.training.encoder.batches import Batch


class _Shipped(nn.Module):
    def __init__(
        self, network: nn.Module, inputs: Sequence[str], finish: Callable[[Batch], Batch]
    ) -> None:
        super().__init__()
        self.network, self._inputs, self._finish = network, inputs, finish

    def forward(self, *rows: Tensor) -> Batch:
        return self._finish(self.network(dict(zip(self._inputs, rows, strict=True))))


def export(
    network: nn.Module, sample: Inputs, path: Path, finish: Callable[[Batch], Batch] = dict
) -> None:
    """It will take a batch of one, in which each input may have any length."""
    shipped = _Shipped(network.cpu(), list(sample), finish).eval()
    rows = tuple(torch.from_numpy(array)[None] for array in sample.values())
    with TemporaryDirectory() as scratch:
        torch.onnx.export(
            shipped,
            rows,
            exact := Path(scratch, "exact.onnx"),
            input_names=list(sample),
            output_names=list(shipped(*rows)),
            dynamic_axes={name: {1: f"{name}_length"} for name in sample},
            dynamo=False,
            custom_opsets={"com.microsoft": 1},
        )
        quantize_dynamic(
            exact,
            path,
            op_types_to_quantize=["MatMul", "Gather"],
            weight_type=QuantType.QInt8,
            per_channel=True,
            reduce_range=True,  # or sums overflow on x86 processors that lack VNNI
        )
