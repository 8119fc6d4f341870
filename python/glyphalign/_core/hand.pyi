import numpy as np
from numpy.typing import NDArray

STATES: int

def forward_backward(
    *,
    transitions: NDArray[np.float32],
    classes: NDArray[np.int64],
    links: NDArray[np.float32],
    start: NDArray[np.float32],
    emissions: NDArray[np.float32],
    jumps: NDArray[np.float32],
    beam: float,
    least_jump: float,
    least_visit: float,
) -> tuple[
    NDArray[np.float32], NDArray[np.float32], NDArray[np.float32], NDArray[np.int64], NDArray[np.float32], int
]: ...
