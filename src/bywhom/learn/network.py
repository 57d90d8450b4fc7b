"""A network of one hidden layer."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]


@dataclass(frozen=True, eq=False)
class Network:
    """Weights with a further first axis are so many networks, and give scores from each."""

    hidden: Floats
    hidden_bias: Floats
    output: Floats
    output_bias: Floats

    def scores(self, inputs: Floats) -> Floats:
        hidden = np.maximum(inputs @ self.hidden + self.hidden_bias, 0)
        return hidden @ self.output + self.output_bias
