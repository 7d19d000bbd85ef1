"""Gives the survivors of the default group a store of their own, through which new groups meet.

Nothing says which process serves a `TCPStore`, and asking one that is stopped would block. So the
survivors always replace it.
"""

import contextlib
import ipaddress
import socket
import weakref
from datetime import timedelta
from typing import Any

import torch
import torch.distributed as dist
from torch._C._distributed_c10d import PrefixStore, Store, TCPStore

_LONGEST_CONNECT = timedelta(seconds=30)
_OFFER_BYTES = 128

# A survivor may be serving the old store to other clients, so it lasts as long as the new one.
_replaced = weakref.WeakKeyDictionary[Store, Store]()


def _listen(old: TCPStore) -> socket.socket | None:
    """Listens on the address from which this host reached the old store, if it still has one."""
    for host in (old.host, socket.gethostname()):
        try:
            candidates = socket.getaddrinfo(host, old.port, type=socket.SOCK_DGRAM)
        except OSError:
            continue
        for family, kind, _, _, address in candidates:
            with contextlib.suppress(OSError), socket.socket(family, kind) as probe:
                # This looks up the route, and sends nothing.
                probe.connect(address)
                own = (probe.getsockname()[0], 0)
                return socket.create_server(own, family=family, backlog=socket.SOMAXCONN)
    return None


def _gather_addresses(backend: Any, listener: socket.socket | None) -> dict[int, tuple[str, int]]:
    offer = "{} {}".format(*listener.getsockname()) if listener else ""
    own = torch.frombuffer(bytearray(offer.ljust(_OFFER_BYTES).encode()), dtype=torch.uint8)
    everyones = [torch.empty_like(own) for _ in range(backend.size())]
    backend.allgather([everyones], [own]).wait()
    offers = enumerate(bytes(one.tolist()).decode().split() for one in everyones)
    return {rank: (words[0], int(words[1])) for rank, words in offers if words}


def _open(backend: Any, listener: socket.socket | None) -> TCPStore | None:
    addresses = _gather_addresses(backend, listener)
    if not addresses:
        return None
    # A rank beside the old server may have reached it over loopback, which other hosts can't use.
    server = min(addresses, key=lambda rank: ipaddress.ip_address(addresses[rank][0]).is_loopback)
    host, port = addresses[server]
    if listener and server == backend.rank():
        return TCPStore(
            host, port, is_master=True, wait_for_workers=False, master_listen_fd=listener.detach()
        )
    # If the server has died too, this fails at once, whereas a TCPStore would keep trying.
    socket.create_connection((host, port), _LONGEST_CONNECT.total_seconds()).close()
    return TCPStore(host, port, timeout=_LONGEST_CONNECT)


def replace_if_served(store: Store, backend: Any) -> Store:
    """Returns a store that one of the backend's ranks serves, if `store` too has a server.

    This is collective. If another rank fails meanwhile, the old store stays until the next shrink.
    """
    old = store
    while isinstance(old, PrefixStore):
        old = old.underlying_store
    if not isinstance(old, TCPStore):
        return store
    with _listen(old) or contextlib.nullcontext() as listener:
        try:
            served = _open(backend, listener)
        except (dist.DistError, OSError):
            return store
    if served is None:
        return store
    served.set_timeout(old.timeout)  # type: ignore[attr-defined]
    new = PrefixStore("default_pg", served)
    _replaced[new] = store
    return new
