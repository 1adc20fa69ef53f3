from functools import cache
import numpy as np
from .layout import *


@cache
def network_for(run: int) -> Network:
    """Provisional tables."""
    net = np.zeros(1, NETWORK)[0]
    looks = np.arange(PATTERNS)[:, None] >> 3 * np.arange(run) & 7

    def worth(looks, side):
        own = (looks >= 2) & (looks & 1 == side)
        ease = np.where(
            own,
            np.array([1, 1, 0.8, 0.8, 1, 1, 1.1, 1.1])[looks],
            np.array([1, 0, 0.7, 0.7, 0.25, 0.25, 0.05, 0.05])[looks],
        )
        return np.array([0, 0.01, 0.05, 0.2, 0.6, 1])[own.sum(1) + 5 - run] * ease.prod(1)

    def value(looks):
        return 1.25 * worth(looks, 0) - worth(looks, 1)

    v = value(looks)
    word = np.rint((v - v[0]) * FEATURE_UNIT).astype(np.int64)
    net["features"][:, 0] = np.tile(word - (word << 16), 2)
    net["weight"][:, 0], net["weight"][:, 1] = SCALE * FEATURE_UNIT, -SCALE * FEATURE_UNIT
    for place in range(run):
        for lane, look in enumerate((4, 2, 5, 3)):
            changed = np.arange(PATTERNS) & ~(7 << 3 * place) | look << 3 * place
            net["appeal"][:, place] += np.tile(
                np.rint((v[changed] - v) * 6 * APPEAL_UNIT).astype(np.int64) << 12 * lane, 2
            )
    return net
