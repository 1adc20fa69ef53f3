"""`stack5 room`: hosts a live room with no notebook."""

import argparse
import gc
import signal
import sys
import time

from .console import complain


def run_room(options: argparse.Namespace) -> int:
    """Host a live room, in which devices play each other, until Ctrl-C."""
    from ..live.hosting import open_room

    room = open_room(options.folder, options.port, options.lan, options.address, options.lang)
    gc.freeze()  # or each full collection would go through all the modules, while moves wait
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))  # as a service manager stops it
    try:
        print(f"Players join at:  {room.url}")
        if room.server.is_shared:
            print(f"  or they open {room.server.address} and type the code {room.state.settings.keys.code}.")
        else:
            print("  Only this machine can open that. To let other devices in, add --lan, or use the board.")
        print(
            f"The host's board: {room.host_url}\n  Keep that link to yourself. Ctrl-C closes the room.",
            flush=True,
        )
        told = None
        while True:
            if room.state.problem not in (None, told):
                told = room.state.problem
                complain(told, "warning")
            time.sleep(0.5)
    finally:
        room.close()
