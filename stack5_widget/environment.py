"""Stack5 as a PettingZoo environment, in the manner of its classic games."""

from __future__ import annotations

import io
from typing import Any, ClassVar

import numpy as np

try:
    from gymnasium import spaces
    from pettingzoo import AECEnv
    from pettingzoo.utils import wrappers
except ImportError as error:
    raise ImportError(
        "The environment needs PettingZoo. Install stack5-widget with its `pettingzoo` extra."
    ) from error

from .rules import Position, Rules, Side
from .rules.arrays import PLANES, legal_mask, planes
from .rules.options import STANDARD

__all__ = ["env"]

_SIDES = {"player_0": Side.CROSS, "player_1": Side.RING}
_AGENTS = {side: agent for agent, side in _SIDES.items()}
_RENDER_MODES = ["ansi", "human", "rgb_array"]


def env(rules: Rules = STANDARD, render_mode: str | None = None) -> Any:
    """A game in turns between player_0, who has crosses, and player_1.

    An action is a place in `rules.all_moves()`. An agent sees `Position.planes()` from its own side as
    "observation", and the legal moves as "action_mask". A win gives 1, a loss -1, and an illegal move
    ends the game with -1 for its maker. `unwrapped.position` is the Position.
    """
    game = wrappers.TerminateIllegalWrapper(_Environment(rules, render_mode), illegal_reward=-1)
    return wrappers.OrderEnforcingWrapper(wrappers.AssertOutOfBoundsWrapper(game))


class _Environment(AECEnv):  # type: ignore[misc]
    """The game as PettingZoo's agent-environment cycle. `env` adds the wrappers that guard it."""

    metadata: ClassVar = {
        "name": "stack5_v0",
        "render_modes": _RENDER_MODES,
        "render_fps": 1,
        "is_parallelizable": False,
    }

    def __init__(self, rules: Rules, render_mode: str | None) -> None:
        super().__init__()
        if render_mode not in (None, *_RENDER_MODES):
            raise ValueError(f"render_mode must be None or one of {_RENDER_MODES}, not {render_mode!r:.60}.")
        self.position = Position(rules)
        self.render_mode = render_mode
        self._moves = rules.all_moves()
        self.possible_agents = list(_SIDES)
        self.action_spaces = {agent: spaces.Discrete(len(self._moves)) for agent in _SIDES}
        highest = np.ones((PLANES, rules.height, rules.width), np.float32)
        highest[2] = rules.tiles  # the plane of heights
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(np.zeros_like(highest), highest),
                action_mask=spaces.Box(0, 1, (len(self._moves),), np.int8),
            )
            for agent in _SIDES
        }

    def observation_space(self, agent: str) -> Any:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Any:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Start a new game. Nothing in the game is left to chance, so the seed has no part in it."""
        self.position = Position(self.position.rules)
        self.agents = list(_SIDES)
        self.agent_selection = _AGENTS[Side.CROSS]
        self.rewards = dict.fromkeys(_SIDES, 0)
        self._cumulative_rewards = dict.fromkeys(_SIDES, 0)
        self.terminations = dict.fromkeys(_SIDES, False)
        self.truncations = dict.fromkeys(_SIDES, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in _SIDES}

    def observe(self, agent: str) -> dict[str, Any]:
        """The position from `agent`'s side, and its legal moves: none unless it is to move."""
        mask = legal_mask(self.position).view(np.int8)
        if _SIDES[agent] is not self.position.turn:
            mask[:] = 0
        return {"observation": planes(self.position, _SIDES[agent]), "action_mask": mask}

    def step(self, action: int | None) -> None:
        """Play the move numbered `action` for the agent whose turn it is."""
        if self.terminations[self.agent_selection] or self.truncations[self.agent_selection]:
            self._was_dead_step(action)
            return
        assert action is not None  # the wrappers see to that
        self.position = self.position.play(self._moves[action])
        self.agent_selection = _AGENTS[self.position.turn]
        outcome = self.position.outcome()
        if outcome:
            self.terminations = dict.fromkeys(_SIDES, True)
            if outcome.winner:
                self.rewards = {_AGENTS[outcome.winner]: 1, _AGENTS[outcome.winner.other]: -1}
                self._accumulate_rewards()
        if self.render_mode == "human":
            self.render()

    def render(self) -> Any:
        """The position as pixels, printed, or as text, by `render_mode`."""
        if self.render_mode == "rgb_array":
            from PIL import Image

            png, _ = self.position.diagram()._repr_png_()
            return np.asarray(Image.open(io.BytesIO(png)).convert("RGB"))
        if self.render_mode == "human":
            print(self.position)
        return str(self.position) if self.render_mode == "ansi" else None

    def close(self) -> None:
        """Do nothing, since there is no window to close."""
