"""Decides for which row of a gradebook each hand-in counts."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from ..teaching.progress.progress import hand_in_id
from ..teaching.progress.signers import SIGN_LENGTH, Signer, name_on, signers_of, spelling
from ..text import name_key
from ..text.errors import UserError
from .hand_ins import HandIn
from .name_index import NameIndex


@dataclass(eq=False)
class Filed:
    """A hand-in, who signed it, and the `learner` in whose row it counts."""

    id: str
    hand_in: HandIn
    name: str  # that it bears, or else its signer's
    signer: Signer
    learner: str = ""
    alias: str = ""  # the key of the alias that decided that, if any
    is_moved: bool = False  # by an alias for this hand-in alone

    @property
    def signature(self) -> str:
        """The key of an alias for all that this learner hands in under this name, and for no namesake."""
        id = self.hand_in.progress.id
        return f"{self.name} ({id})" if id else self.name


class Matching:
    """The rows of a gradebook, and the hand-ins `filed` under them.

    A hand-in goes where `aliases` send it, else to the only one of its name on the `roster`, else to where
    its learner's other hand-ins are. What is left gets a row for each learner, and a note.
    An alias's key is a hand-in's id or source, a name with the learner's id or sign, or a bare name.
    """

    def __init__(self, hand_ins: Sequence[HandIn], roster: Sequence[str], aliases: Mapping[str, str]) -> None:
        self._listed = NameIndex(roster)
        self.roster = self._listed.rows
        self.notes: list[UserError] = []
        self.doubts: dict[str, list[str]] = {}  # the rows that need a look, each with those that it may be
        self._aliases = {name_key(key): (key, " ".join(meant.split())) for key, meant in aliases.items()}
        self._unlisted: dict[str, str] = {}  # the rows that are not on the roster, by their spelling
        self.filed = _signed(hand_ins)
        by_signer = defaultdict(list)
        for filed in self.filed:
            by_signer[filed.signer].append(filed)
        # The teacher's spelling of a row comes second to the learners' own.
        self._labels = {spelling(signer.label): signer.label for signer in by_signer}
        for own in by_signer.values():
            self._place(own)
        self.learners = self._rows()
        self.notes += self._doubts_on_rows()

    def aliases_for(self, label: str, meant: str) -> dict[str, str]:
        """The aliases which say that a row in doubt, or else the signer with this label, is `meant`.

        An alias that is to go has '' for its value. With nothing `meant`, those are all that there is.
        """
        if label in self.doubts:
            return self.aliases_moving([each for each in self.filed if each.learner == label], meant)
        own = [each for each in self.filed if each.signer.label == label and not each.is_moved]
        return self.aliases_moving(own, meant)

    def aliases_moving(self, moved: Sequence[Filed], meant: str, *, singly: bool = False) -> dict[str, str]:
        """The aliases that send some hand-ins to a row, and unless `singly`, their learners' later ones."""
        if not meant:
            return {each.alias: "" for each in moved if each.alias and (each.is_moved or not singly)}
        # A row that is not on the roster would get another label once a namesake hands in.
        staying = [each for each in self.filed if each.learner == meant and not each.alias]
        aliases = {} if self._listed.row_meant(meant) else {each.signature: meant for each in staying}
        return aliases | {each.id if singly or each.is_moved else each.signature: meant for each in moved}

    def _place(self, own: list[Filed]) -> None:
        """Find the rows of one signer's hand-ins."""
        for filed in own:
            self._follow_alias(filed)
            rows = self._listed.rows_named(filed.name)
            if not filed.learner and len(rows) == 1:
                filed.learner = rows[0]
        found = sorted({filed.learner for filed in own if filed.learner and not filed.is_moved})
        if len({filed.learner for filed in own if filed.learner and not filed.alias}) > 1:
            self.notes.append(UserError("class.trouble.two_names", names=" / ".join(found)))
        for filed in own:
            if not filed.learner:
                filed.learner = found[0] if len(found) == 1 else self._row_of(filed.signer)

    def _follow_alias(self, filed: Filed) -> None:
        """Send a hand-in where the narrowest alias that fits it says."""
        signer = filed.signer
        single = [filed.id, filed.hand_in.source]
        with_id = [f"{filed.name} ({sign})" for id in signer.ids for sign in (id, id[:SIGN_LENGTH])]
        keys = [*single, filed.signature, *with_id, filed.name]
        key = next((key for key in keys if key and name_key(key) in self._aliases), None)
        has_namesake = spelling(signer.label) != spelling(signer.name)
        if key is None or (key == filed.name and has_namesake and self._listed.fits_several(key)):
            return  # the teacher cannot have meant both by that name
        filed.alias, meant = self._aliases[name_key(key)]
        filed.is_moved = key in single
        filed.learner = self._listed.row_meant(meant) or self._unlisted_row(meant)

    def _row_of(self, signer: Signer) -> str:
        """The row of a signer whom neither the teacher nor the roster has placed."""
        rows = self._listed.rows_named(signer.name)
        if rows and not signer.ids:
            return rows[0]
        return self._unlisted_row(
            signer.signed_name if rows and signer.label == signer.name else signer.label
        )

    def _unlisted_row(self, label: str) -> str:
        key = spelling(label)
        return self._unlisted.setdefault(key, self._labels.get(key, label))

    def _rows(self) -> list[str]:
        """The roster's rows, and then the others. Where it has a name twice, namesakes take free places."""
        taken = {filed.learner for filed in self.filed}
        others = set(self._unlisted.values())
        stand_ins: dict[str, str] = {}
        for filed in sorted(self.filed, key=lambda filed: filed.learner):
            if filed.learner in others:
                rows = self._listed.rows_named(filed.name)
                free = [row for row in rows if row not in taken and row not in stand_ins]
                if len(rows) > 1 and free and not filed.alias:
                    stand_ins[free[-1]] = filed.learner
                    others.remove(filed.learner)
        return [*(stand_ins.get(row, row) for row in self.roster), *sorted(others, key=name_key)]

    def _doubts_on_rows(self) -> Iterator[UserError]:
        """Yield a note on each row whose owner is not certain, and fill in `doubts`."""
        unlisted = set(self._unlisted.values())
        first_in_row: dict[str, Filed] = {}
        rows_by_name = defaultdict(list)
        for filed in self.filed:
            if first_in_row.setdefault(filed.learner, filed) is filed:
                rows_by_name[spelling(filed.name)].append(filed.learner)
        for row, filed in first_in_row.items():
            name = row if filed.alias else filed.signer.name
            listed = self._listed.rows_named(name)
            if len(listed) > 1 and not filed.alias:
                self.doubts[row] = listed if row in unlisted else []
                yield UserError("class.trouble.namesakes", name=name)
            elif row in unlisted:
                namesakes = [] if filed.alias else rows_by_name[spelling(filed.name)][:4]
                yield from self._doubt_on(row, name, filed, [each for each in namesakes if each != row])

    def _doubt_on(self, row: str, name: str, filed: Filed, namesakes: list[str]) -> Iterator[UserError]:
        """Yield the note on a row that is not on the roster, if it needs one."""
        near = self._listed.near_misses(name)
        if near:
            note = UserError("class.trouble.near_miss", name=row, others=" / ".join(near))
        elif not (filed.signer.has_signed or filed.alias):
            note = UserError("class.trouble.nameless", name=row)
        elif self.roster:
            note = UserError("class.trouble.stranger", name=row)
        elif namesakes:
            note = UserError("class.trouble.same_name", name=row)
        else:
            return
        self.doubts[row] = near or namesakes
        yield note


def _signed(hand_ins: Sequence[HandIn]) -> list[Filed]:
    """The hand-ins with their ids and signers."""
    works = [
        (each.label or f"#{each.progress.id[:SIGN_LENGTH] or number}", each.progress)
        for number, each in enumerate(hand_ins, 1)
    ]
    return [
        Filed(hand_in_id(each.progress), each, name_on(each.progress, signer.name), signer)
        for each, signer in zip(hand_ins, signers_of(works), strict=True)
    ]
