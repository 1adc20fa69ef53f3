"""The addresses under which other devices may reach this machine."""

import re
import socket
from ipaddress import ip_address
from urllib.parse import urlsplit

THIS_MACHINE = "127.0.0.1"
ALL_NETWORKS = "0.0.0.0"
# Adapters of containers, virtual machines and VPNs, which a tablet in the same room cannot reach.
_VIRTUAL = re.compile(
    r"docker|br-|bridge|veth|virbr|vmnet|vbox|virtual|vmware|u?tun|tap|wg|tailscale|zt", re.I
)


def local_addresses() -> list[str]:
    """This machine's addresses in its networks, the likeliest for a classroom first. Nothing is sent."""
    import psutil

    is_up = {name: stats.isup for name, stats in psutil.net_if_stats().items()}
    found = [
        (bool(_VIRTUAL.match(name)), ip_address(entry.address))
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if entry.family == socket.AF_INET and is_up.get(name, True)
    ]
    found.sort(key=lambda pair: (pair[0], pair[1].is_link_local, not pair[1].is_private))
    return [str(address) for _, address in found if not address.is_loopback]


def checked_address(address: object) -> str:
    """The public address of a room behind a proxy, ending in a slash. Raises ValueError if it is none."""
    parts = urlsplit(address.strip()) if isinstance(address, str) else None
    if not (parts and parts.scheme in ("http", "https") and parts.netloc) or parts.query or parts.fragment:
        raise ValueError(f"address must be like 'https://school.example/club/', not {address!r:.100}.")
    return f"{parts.scheme}://{parts.netloc}{parts.path.rstrip('/')}/"
