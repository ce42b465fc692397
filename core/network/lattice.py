"""Rows of slots, in which nodes and their labels cannot overlap. Points are complex numbers."""

import numpy as np
from numpy.typing import NDArray

Points = NDArray[np.complex128]


class Lattice:
    """Slots of `width` by `height`, laid like bricks, covering a square about the origin."""

    def __init__(self, reach: float, width: float, height: float) -> None:
        rows = np.arange(-int(reach / height) - 1, int(reach / height) + 2)[:, None]
        columns = np.arange(-int(reach / width) - 2, int(reach / width) + 3)
        self.width = width
        self.x = ((columns + rows % 2 / 2) * width).ravel().astype(np.float32)
        self.y = np.repeat(rows * height, len(columns)).astype(np.float32)
        # Infinite for a slot that is taken, so that adding it to a distance rules the slot out.
        self.penalty = np.zeros(len(self.x), np.float32)
        self.penalty[:: len(columns)] = np.inf  # no run of slots wraps round to the next row

    def _costs(self, target: complex) -> NDArray[np.float32]:
        return (
            (self.x - float(target.real)) ** 2 + (self.y - float(target.imag)) ** 2 + self.penalty
        )

    def block(self, centre: complex, radius: float) -> None:
        self.penalty[self._costs(centre) < radius**2] = np.inf

    def take(self, target: complex, spans: NDArray[np.int64]) -> Points:
        """The free places nearest `target` for nodes that need `spans` slots each, widest first."""
        costs, places = self._costs(target), np.empty(len(spans), complex)
        for node in np.flatnonzero(spans > 1).tolist():
            span = spans[node]
            runs = sum(costs[shift : len(costs) - span + shift] for shift in range(span))
            first = int(np.argmin(runs))
            costs[first : first + span] = self.penalty[first : first + span] = np.inf
            places[node] = complex(self.x[first] + (span - 1) * self.width / 2, self.y[first])
        if count := int((spans == 1).sum()):
            farthest = costs.min() if count == 1 else np.partition(costs, count - 1)[count - 1]
            near = np.flatnonzero(costs <= farthest)
            # In the order of reading, so that names in order are easy to find.
            slots = np.sort(near[np.argsort(costs[near], kind="stable")[:count]])
            self.penalty[slots] = np.inf
            places[spans == 1] = self.x[slots] + 1j * self.y[slots]
        return places
