"""The host's list of players: pairing two, and renaming, moving or removing one."""

from functools import partial

from ....players import as_player
from ....rules import Side
from ....rules.move import SYMBOLS
from ...view import blocks
from ...view.blocks import action, button
from ...view.screen import Notice, Screen
from ...view.snapshot import TableCell
from ..context import RoomContext
from ..lists import names_at
from ..mode import RoomMode
from ..state.files import Member
from ..state.members import TRANSFER_MINUTES
from .door import Network, invitation
from .overview import Terms


class PlayersMode(RoomMode):
    """Lists the members. One of them may be `chosen` to be paired, or be open for a change."""

    def __init__(self, context: RoomContext, network: Network, terms: Terms) -> None:
        super().__init__(context)
        self._network = network
        self._terms = terms
        self.parts = [terms]
        self._chosen = ""  # the id of whoever is to have crosses in the next pairing
        self._edited = ""  # the id of whoever is open for a change
        self._is_moving = False  # whether that one's seat waits for a new device

    @property
    def name(self) -> str:  # type: ignore[override]
        return "room-door" if self._is_moving else "room-list"

    def news_key(self) -> object:
        return self.room.version, self.room.members.transfer_of(self._edited)

    def follow(self) -> None:
        if self._is_moving and not self.room.members.transfer_of(self._edited):
            self.on_edit("")

    def on_choose(self, member: str) -> None:
        """Choose who has crosses, and then who has rings, which begins their game."""
        first, self._chosen = self._chosen, "" if self._chosen else member
        if first and first != member:
            seated = dict(zip(Side, map(self.room.members.get, (first, member)), strict=True))
            self.context.write(partial(self.room.pair, {**seated}, self._terms.clock))

    def on_pair_computer(self) -> None:
        """Let the chosen member play the computer."""
        first, self._chosen = self._chosen, ""
        if first:
            seated = {Side.CROSS: self.room.members.get(first), Side.RING: as_player(self._terms.level)}
            self.context.write(partial(self.room.pair, seated, self._terms.clock))  # type: ignore[arg-type]

    def on_edit(self, member: str) -> None:
        """Open a member for a change, or with '' go back to the list."""
        self._edited = member
        self._is_moving = False
        self.context.drafts.take("rename")

    def on_rename(self, member: str, name: str) -> None:
        """Give a member another name."""
        self.context.write(partial(self.room.rename, member, name), lambda _: self.on_edit(""))

    def on_transfer(self, member: str) -> None:
        """Show the keys with which a new device takes a member's seat."""
        self.room.members.offer_transfer(self.room.members.get(member).id)
        self._edited = member
        self._is_moving = True

    def on_remove(self, member: str, sure: bool = False) -> None:
        """Ask whether the host means to remove a member, or if they are `sure`, do it."""
        if sure:
            self.context.write(partial(self.room.remove, member), lambda _: self.on_edit(""))
            return
        yes = button(self.say("room.players.remove"), action("remove", member=member, sure=True))
        no = button(self.say("play.cancel"), action("edit", member=member), primary=True)
        name = self.room.members.get(member).name
        self.context.tell(self.say("room.players.remove.ask", name=name), "warning", [yes, no])

    def screen(self) -> Screen:
        edited = self.room.members.by_id.get(self._edited)
        if edited:
            return self._moving(edited) if self._is_moving else self._editing(edited)
        members = self.room.members
        current = members.current
        listed = [*current, *(member for member in members.by_id.values() if member not in current)]
        title = self.say("room.door.players", count=len(current))
        table = blocks.table("entrants", title, [], [self._row(member) for member in listed], [0, 1])
        return self.page(title, [table, self._terms.form()] if listed else [], notice=self._pairing_notice())

    def _row(self, member: Member) -> list[TableCell]:
        say = self.say
        table = self.room.tables.running_of(member.id)
        side = table and table.side_of(member.id)
        status = [] if member.id in self.room.members.present else [say("room.players.away")]
        if table and side:
            opponent = names_at(table, self.context.lang)[side.other]
            status.insert(0, f"{SYMBOLS[side]} {say('room.players.plays', name=opponent)}")
        chooses = action("choose", member=member.id)
        buttons = [
            button(say("room.players.pair"), chooses, enabled=not table, pressed=member.id == self._chosen),
            button(say("room.players.edit"), action("edit", member=member.id)),
        ]
        return [member.name, " · ".join(status), buttons]

    def _pairing_notice(self) -> Notice | None:
        chosen = self.room.members.by_id.get(self._chosen)
        if not chosen:
            return None
        computer = button(self.say("room.computer"), "pair_computer")
        return Notice(self.say("room.players.against", name=chosen.name), buttons=[computer])

    def _editing(self, member: Member) -> Screen:
        say = self.say
        field = [blocks.field("name", say("room.players.new_name"), "")]
        panel = [
            self.context.drafts.form("rename", field, action("rename", member=member.id), say("home.rename")),
            blocks.buttons(
                "seat",
                button(say("room.players.transfer"), action("transfer", member=member.id)),
                button(say("room.players.remove"), action("remove", member=member.id)),
                button(say("play.back"), action("edit", member="")),
            ),
        ]
        return self.page(member.name, panel)

    def _moving(self, member: Member) -> Screen:
        say = self.say
        keys = self.room.members.transfer_of(member.id)
        panel = [
            *(invitation(self.context, self._network, keys) if keys else ()),
            blocks.buttons("back", button(say("play.back"), action("edit", member=""))),
        ]
        detail = say("room.players.transfer.how", name=member.name, minutes=TRANSFER_MINUTES)
        return self.page(say("room.players.transfer"), panel, detail)
