"""Writes a verdict into a record, in place of what an earlier review wrote there."""

import re
from functools import cache

from ...records import Node
from ...text import LANGUAGES, catalogue, say
from .verdict import MARKS, PlyReview

_REASONS = (
    *("better", "missed_win", "slower_win", "had_win", "allowed_win", "allowed_long_win", "completed_"),
    *("left_threat", "no_defence", "two_threats", "many_threats", "forces_win", "made_line"),
)
_CELL = r"[a-z]\d+"
_FIELDS = {
    "move": f"{_CELL}-{_CELL}",
    "moves": r"\w+ \w+",
    "count": r"\d+",
    "line": r"\w+",
    "cells": rf"(?:{_CELL},?\s)+\w+\s{_CELL}",
}


def annotate(node: Node, ply: PlyReview) -> None:
    earlier = _any_verdict().search(node.comment) if node.evaluation else None
    said = " ".join(earlier[0].split()) if earlier else ""
    if not any(said == ply.comment(lang) for lang in LANGUAGES):
        if earlier and node.mark == _labels().get(earlier["label"]):
            node.mark = ""
        own = node.comment.replace(earlier[0], "", 1).strip() if earlier else node.comment
        node.comment = own if ply.comment() in own else f"{own} {ply.comment()}".strip()
    node.evaluation = ply.evaluation
    node.mark = node.mark or ply.mark
    if ply.is_fault and (branch := node.parent):
        for move in ply.line:
            branch = branch.add(move)


@cache
def _labels() -> dict[str, str]:
    return {say(lang, f"review.label.{label}"): mark for lang in LANGUAGES for label, mark in MARKS.items()}


@cache
def _any_verdict() -> re.Pattern[str]:
    """In any language. A label alone is none: a review always goes on to say what was better."""
    keys = tuple(f"review.{kind}" for kind in _REASONS)
    wordings = (text for lang in LANGUAGES for key, text in catalogue(lang).items() if key.startswith(keys))
    reason, label = "|".join(map(_pattern, wordings)), "|".join(map(re.escape, _labels()))
    return re.compile(rf"(?:(?P<label>{label})\.\s+)?(?:(?:{reason})\s*)+")


def _pattern(wording: str) -> str:
    parts = enumerate(re.split(r"\{(\w+)\}", wording))
    return "".join(
        _FIELDS[part] if n % 2 else r"\s".join(map(re.escape, part.split(" "))) for n, part in parts
    )
