"""Keeps the storages that this process has sent, until their receivers have dropped them or ended.

Each receiving process has one connection to a thread here. A storage has a reference for each
handle that is on its way, and one for each time that a receiver has opened it.
"""

import contextlib
import enum
import os
import secrets
import selectors
import socket
import threading
from collections import Counter
from dataclasses import dataclass
from typing import ClassVar, NamedTuple

import torch

from .. import _C
from .._patching import Function

TOKEN_BYTES = 16


class Request(enum.IntEnum):
    """A message is one of these and a token. A token can't be guessed, so it admits its bearer.

    A reply has a byte that says whether the storage exists, and the token again.
    """

    OPEN = 1  # The sender has received a handle. The reply carries any descriptor.
    FORWARD = 2  # The sender is passing a handle on. The reply says that it may.
    CLOSE = 3  # The sender has closed what it opened. There is no reply.


class Handle(NamedTuple):
    address: str  # This is the exporter's socket.
    token: bytes
    memory: bytes
    nbytes: int


def storage_at(address: int, device: torch.device, nbytes: int) -> torch.UntypedStorage:
    """The result doesn't own its memory."""
    construct: Function = torch._C._construct_storage_from_data_pointer
    storage: torch.UntypedStorage = construct(address, device, nbytes)
    return storage


@dataclass
class _Export:
    storage: torch.UntypedStorage
    memory: _C.MemoryExport
    handle: Handle
    extent: tuple[int, int]
    references: int = 0
    unopened: int = 0  # So many of the references are handles on their way.


class Exporter:
    _instances: ClassVar[dict[int, "Exporter"]] = {}

    def __init__(self) -> None:
        self.address = f"\0torch_yoke-{secrets.token_hex(TOKEN_BYTES)}"
        self._lock = threading.Lock()
        self._exports: dict[bytes, _Export] = {}
        self._tokens: dict[tuple[int, int], bytes] = {}
        self._sockets = selectors.DefaultSelector()

    @classmethod
    def of_this_process(cls) -> "Exporter":
        return cls._instances.get(os.getpid()) or cls._instances.setdefault(os.getpid(), cls())

    def export(self, storage: torch.UntypedStorage) -> Handle | None:
        """Returns a handle that one process may open, or None if the memory can't be shared."""
        extent = storage.data_ptr(), storage.nbytes()
        with self._lock:
            if extent not in self._tokens:
                memory = _C.export_memory(storage.data_ptr()) if storage.nbytes() else None
                if memory is None:
                    return None
                self._start()
                token = self._tokens[extent] = secrets.token_bytes(TOKEN_BYTES)
                handle = Handle(self.address, token, memory.handle, storage.nbytes())
                self._exports[token] = _Export(storage, memory, handle, extent)
            export = self._exports[self._tokens[extent]]
            export.references += 1
            export.unopened += 1
            return export.handle

    def take_back(self, handle: Handle) -> torch.UntypedStorage | None:
        """Opens a handle that has come back to this process, unless its storage is gone."""
        if not (export := self._open(handle.token)):
            return None
        self._release(handle.token, 1)
        storage = export.storage
        if (storage.data_ptr(), storage.nbytes()) != export.extent:
            # A resize has moved the storage, and the handle is for the memory that it had before.
            storage = storage_at(export.extent[0], storage.device, export.extent[1])
            vars(storage)["_export"] = export.memory
        return storage

    def _open(self, token: bytes) -> _Export | None:
        with self._lock:
            if export := self._exports.get(token):
                if export.unopened:
                    export.unopened -= 1
                else:  # One pickle may be loaded many times.
                    export.references += 1
            return export

    def _forward(self, token: bytes) -> _Export | None:
        with self._lock:
            if export := self._exports.get(token):
                export.references += 1
                export.unopened += 1
            return export

    def _start(self) -> None:
        if self._sockets.get_map():
            return
        listener = socket.socket(socket.AF_UNIX, socket.SOCK_SEQPACKET)
        listener.bind(self.address)
        listener.listen()
        self._sockets.register(listener, selectors.EVENT_READ)
        threading.Thread(
            target=self._serve, args=[listener], name="yoke-exporter", daemon=True
        ).start()

    def _release(self, token: bytes, references: int) -> None:
        with self._lock:
            export = self._exports[token]
            export.references -= references
            if export.references == 0:
                del self._exports[token], self._tokens[export.extent]

    def _serve(self, listener: socket.socket) -> None:
        opened: dict[socket.socket, Counter[bytes]] = {}
        while True:
            for key, _ in self._sockets.select():
                if key.fileobj is listener:
                    client, _ = listener.accept()
                    opened[client] = Counter()
                    self._sockets.register(client, selectors.EVENT_READ, client)
                elif not self._answer(key.data, opened[key.data]):
                    self._sockets.unregister(key.data)
                    key.data.close()
                    for token, count in opened.pop(key.data).items():
                        self._release(token, count)

    def _answer(self, client: socket.socket, opened: Counter[bytes]) -> bool:
        """Returns False if the receiver has ended."""
        with contextlib.suppress(ConnectionError):
            if not (message := client.recv(1 + TOKEN_BYTES)):
                return False
            request, token = message[0], message[1:]
            if request == Request.CLOSE:
                if opened[token] > 0:
                    opened[token] -= 1
                    if not opened[token]:
                        del opened[token]
                    self._release(token, 1)
                return True
            export = self._open(token) if request == Request.OPEN else self._forward(token)
            descriptors = []
            if export and request == Request.OPEN:
                opened[token] += 1
                descriptors = [export.memory.descriptor] if export.memory.descriptor >= 0 else []
            socket.send_fds(client, [bytes([export is not None]) + token], descriptors)
            return True
        return False
