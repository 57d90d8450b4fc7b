"""Running a network that is shipped as ONNX."""

from functools import cache
from pathlib import Path

import onnxruntime

from bywhom.errors import ModelError


@cache
def session(path: Path) -> onnxruntime.InferenceSession:
    """On one thread. Give it one text at a time: int8 scales are taken over the whole input, so in
    a batch each text's result would depend on the others."""
    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    try:
        return onnxruntime.InferenceSession(
            path,
            options,
            providers=["CPUExecutionProvider"],
            disabled_optimizers=["SkipLayerNormFusion"],  # five times slower than its parts
        )
    except Exception as error:  # onnxruntime's errors have no narrower base
        raise ModelError(f"{path} is missing or damaged ({error}). Reinstall bywhom.") from error
