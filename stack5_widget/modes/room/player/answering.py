"""Answering the host's question."""

from dataclasses import replace
from functools import partial

from ....records import Game
from ....rules import Cell, Move
from ....rules.cell_values import CellValues
from ....teaching.tasks.trial import cells_on_board
from ....teaching.tasks.words import sentences
from ...view import blocks
from ...view.blocks import action, button
from ...view.screen import Board, Notice, Screen, in_words, move_from, tiles_of
from ...view.snapshot import Block, Tone
from ..answers import answer_text, solution, tally
from ..context import RoomContext
from ..mode import RoomMode
from ..state.questions import VERDICTS, ClassQuestion


class AnswerMode(RoomMode):
    """Takes a player's answer, which they may change. Until the host reveals them all, it tells no more."""

    name = "exercise"

    def __init__(self, context: RoomContext, question: ClassQuestion) -> None:
        super().__init__(context)
        self._question = question
        self._asked = question.asked
        self.game = Game(self._asked.position.rules, self._asked.position.moves)
        self._picked = frozenset(self._asked.cells_of(self._answer) if self._asked.kind == "pick" else ())

    @property
    def heat(self) -> CellValues:
        return self._question.heat() if self._question.is_revealed else ()

    def news_key(self) -> object:
        return self._question.is_revealed, self._answer

    def state_key(self) -> object:
        return self.news_key()

    def on_lay(self, first: str, second: str) -> None:
        """Answer with a tile."""
        position = self._asked.position
        move = move_from(first, second, position.turn)
        if self._asked.kind == "lay" and not self.context.refuses(position, move):
            self._send(str(move))

    def on_tap(self, cell: str) -> None:
        """Pick a cell, or let it go."""
        if self._asked.kind == "pick":
            self._picked ^= cells_on_board(self._asked.position, Cell.parse(cell))

    def on_check(self) -> None:
        """Answer with the picked cells."""
        if self._picked:
            self._send(self._picked_text)

    def on_judge(self, allowed: bool) -> None:
        """Answer whether the move shown is allowed."""
        if self._asked.kind == "judge":
            self._send(VERDICTS[allowed])

    def screen(self) -> Screen:
        asked = self._asked
        lang = self.context.lang
        is_revealed = self._question.is_revealed
        board, notice = self._revealed() if is_revealed else self._open()
        prompt = asked.words(lang)
        return Screen(
            self.say("room.question.title"),
            board,
            tally(self._question, lang) if is_revealed else self._buttons(),
            detail=prompt,
            side=asked.position.turn if asked.kind == "lay" else None,
            notice=notice,
            announcement=sentences(prompt, *in_words(board.scene, lang)),
            spoken=prompt,
        )

    @property
    def _answer(self) -> str:
        """What this player has answered, or ''."""
        answer = self._question.answers.get(self.context.member)
        return answer.text if answer else ""

    @property
    def _picked_text(self) -> str:
        return " ".join(map(str, sorted(self._picked)))

    def _send(self, answer: str) -> None:
        self.context.write(partial(self._question.answer, self.room.members.get(self.context.member), answer))

    def _open(self) -> tuple[Board, Notice | None]:
        """The board with the player's own answer on it, and the word that it has arrived."""
        asked = self._asked
        answer = self._answer
        scene = asked.diagram()
        if answer and asked.kind == "lay":
            scene = replace(scene, ghosts=tiles_of(asked.position, [Move.parse(answer)]))
        board = Board(scene, asked.position if asked.kind == "lay" else None, picked=sorted(self._picked))
        if not answer or (asked.kind == "pick" and answer != self._picked_text):
            return board, None
        return board, Notice(
            self.say("room.question.sent", answer=answer_text(asked, answer, self.context.lang))
        )

    def _revealed(self) -> tuple[Board, Notice]:
        """The board with the solution, and how the player has done."""
        lang = self.context.lang
        scene, key = solution(self._asked, lang)
        lines = [self.say("room.question.none")]
        tone: Tone = "info"
        if self._answer:
            lines = [self.say("room.question.yours", answer=answer_text(self._asked, self._answer, lang))]
            is_right = self._asked.is_right(self._answer)
            if is_right is not None:
                lines.append(self.say("room.question.right" if is_right else "room.question.wrong"))
                tone = "good" if is_right else "warning"
        told = sentences(*lines)
        return Board(scene), Notice(
            f"{told}\n{self.say('room.question.key', key=key)}" if key else told, tone
        )

    def _buttons(self) -> list[Block]:
        say = self.say
        if self._asked.kind == "judge":
            verdicts = (
                button(
                    say(f"learn.judge.{v}"), action("judge", allowed=v), pressed=self._answer == VERDICTS[v]
                )
                for v in (True, False)
            )
            return [blocks.buttons("answer", *verdicts)]
        is_new = bool(self._picked) and self._picked_text != self._answer
        send = button(say("room.question.send"), "check", primary=True, enabled=is_new)
        return [blocks.buttons("answer", send)] if self._asked.kind == "pick" else []
