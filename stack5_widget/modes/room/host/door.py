"""How players get in."""

from functools import partial
from typing import Protocol

from ....text import clipped
from ...view import blocks
from ...view.blocks import action, button
from ...view.screen import Notice, Screen
from ...view.snapshot import Block
from ..context import RoomContext
from ..mode import RoomMode
from ..state.files import Keys


class Network(Protocol):
    """Where a room can be reached. The transport supplies it."""

    @property
    def address(self) -> str:
        """The address of the players' page."""

    @property
    def other_addresses(self) -> list[str]:
        """The same in this machine's other networks."""

    @property
    def is_lan(self) -> bool:
        """Whether it listens to the local network, and not only to this machine."""

    @property
    def is_shared(self) -> bool:
        """Whether other devices can reach it, on the local network or through a proxy."""

    def listen(self, lan: bool) -> None:
        """Listen to the local network, or to this machine alone. Call it without the boards' lock."""


class DoorMode(RoomMode):
    """Shows the link, its QR code and the short code, and who has come. It opens the room to the network."""

    name = "room-door"

    def __init__(self, context: RoomContext, network: Network) -> None:
        super().__init__(context)
        self._network = network

    def news_key(self) -> object:
        return self.room.version

    def on_network(self, lan: bool) -> None:
        """Let devices on the local network in, or only this machine."""
        self.context.write(partial(self._network.listen, lan))

    def on_door(self, open: bool) -> None:
        """Let new players join, or only those who are known."""
        self.context.write(partial(self.room.set_door, open))

    def screen(self) -> Screen:
        say = self.say
        network = self._network
        is_open = self.room.settings.door_open
        names = ", ".join(member.name for member in self.room.members.current)
        switches = blocks.buttons(
            "door",
            button(say("room.door.close" if is_open else "room.door.open"), action("door", open=not is_open)),
            button(say("room.door.local"), action("network", lan=False)) if network.is_lan else None,
        )
        panel = [
            *invitation(self.context, network, self.room.settings.keys),
            blocks.text("count", say("room.door.players", count=len(self.room.members.current)), "heading"),
            blocks.text("names", clipped(names, 2000)),
            switches,
        ]
        if network.is_lan:
            panel.append(blocks.text("plain", say("room.door.unencrypted"), "muted"))
        if network.other_addresses:
            others = ", ".join(network.other_addresses)
            panel.append(blocks.text("others", say("room.door.others", addresses=others), "muted"))
        return self.page(say("room.door.title"), panel, notice=self._notice())

    def _notice(self) -> Notice | None:
        say = self.say
        if not self._network.is_shared:
            text = say("room.door.was_lan" if self.room.settings.was_on_network else "room.door.is_local")
            share = button(say("room.door.lan"), action("network", lan=True), primary=True)
            return Notice(f"{text}\n{say('room.door.lan.means')}", buttons=[share])
        return None if self.room.settings.door_open else Notice(say("room.door.is_closed"), "warning")


def invitation(context: RoomContext, network: Network, keys: Keys) -> list[Block]:
    """A link, and for other devices also its QR code and the code to type."""
    say = context.say
    link = f"{network.address}#{keys.secret}"
    copy = [blocks.text("link", link, "muted"), blocks.link(say("link.copy"), link)]
    if not network.is_shared:
        return copy
    return [
        blocks.qr_code(say("room.door.qr"), link),
        blocks.text("how", say("room.door.how")),
        blocks.text("address", network.address.removeprefix("http://").removesuffix("/"), "code"),
        blocks.text("then", say("room.door.then")),
        blocks.text("code", f"{keys.code[:3]} {keys.code[3:]}", "code"),
        *copy,
    ]
