"""Opens the storages that other processes have sent, and tells them when each is dropped."""

import contextlib
import os
import socket
import struct
import threading
import weakref

import torch

from .. import _C
from .exporter import TOKEN_BYTES, Exporter, Handle, Request, storage_at

_LONGEST_WAIT = 60.0


class _Connection:
    """This lasts as long as any storage of that exporter's."""

    def __init__(self, address: str) -> None:
        self._process = os.getpid()
        self._lock = threading.Lock()
        self._socket = socket.socket(socket.AF_UNIX, socket.SOCK_SEQPACKET)
        weakref.finalize(self, self._socket.close).atexit = False
        self._socket.settimeout(_LONGEST_WAIT)
        self._socket.connect(address)
        # Once the exporter has ended, anyone may listen at its address.
        credentials = self._socket.getsockopt(socket.SOL_SOCKET, socket.SO_PEERCRED, 12)
        if struct.unpack("iII", credentials)[1] != os.geteuid():
            raise ConnectionError("another user has its socket")

    def ask(self, request: Request, token: bytes) -> list[int]:
        """Returns the descriptors of the reply."""
        with self._lock:
            self._socket.send(bytes([request]) + token)
            while True:
                reply, descriptors, _, _ = socket.recv_fds(self._socket, 1 + TOKEN_BYTES, 1)
                # An earlier call may have been interrupted before its reply came.
                if not reply or reply[1:] == token:
                    break
                for descriptor in descriptors:
                    os.close(descriptor)
        if reply != b"\1" + token:
            raise ConnectionError("it no longer has the tensor")
        return descriptors

    def close(self, token: bytes, memory: _C.MemoryImport | None) -> None:
        # The garbage collector may call this at any point, so it takes no lock.
        if os.getpid() != self._process:
            return
        if memory:
            memory.close()
        with contextlib.suppress(OSError):  # An exporter that has ended needs no notice.
            self._socket.send(bytes([Request.CLOSE]) + token)


_lock = threading.Lock()
_connections = weakref.WeakValueDictionary[tuple[int, str], _Connection]()
_storages = weakref.WeakValueDictionary[tuple[bytes, torch.device], torch.UntypedStorage]()
_origins = weakref.WeakKeyDictionary[torch.UntypedStorage, tuple[_Connection, Handle]]()


def _unreachable(error: object) -> RuntimeError:
    return RuntimeError(
        f"the process that owns this yoke tensor's memory can't hand it over: {error}. As with "
        "CUDA, that process must live until the tensor has been received."
    )


def _open(device: torch.device, handle: Handle) -> torch.UntypedStorage:
    key = os.getpid(), handle.address
    connection = _connections.get(key) or _Connection(handle.address)
    _connections[key] = connection
    descriptors = connection.ask(Request.OPEN, handle.token)
    with contextlib.ExitStack() as cleanup, contextlib.ExitStack() as unless_opened:
        for descriptor in descriptors:
            cleanup.callback(os.close, descriptor)
        unless_opened.callback(connection.close, handle.token, None)
        if (known := _storages.get((handle.token, device))) is not None:
            return known
        memory = _C.MemoryImport(device.index, handle.memory, next(iter(descriptors), -1))
        unless_opened.pop_all()
    storage = storage_at(memory.address, device, handle.nbytes)
    weakref.finalize(storage, connection.close, handle.token, memory).atexit = False
    _storages[handle.token, device] = storage
    _origins[storage] = connection, handle
    return storage


def open_storage(device: torch.device, handle: Handle) -> torch.UntypedStorage:
    torch.empty(0, device=device)  # This counts as the program's first use of the device.
    own = Exporter.of_this_process()
    if handle.address == own.address:
        if (storage := own.take_back(handle)) is None:
            raise _unreachable("it no longer has the tensor")
        return storage
    try:
        with _lock:
            return _open(device, handle)
    except OSError as error:
        raise _unreachable(error) from error


def handle_for_sending(storage: torch.UntypedStorage) -> Handle | None:
    """Returns None if the storage has to be copied."""
    if storage not in _origins:
        return Exporter.of_this_process().export(storage)
    connection, handle = _origins[storage]
    try:
        connection.ask(Request.FORWARD, handle.token)
    except OSError:
        return None  # The exporter has ended, so nobody else can open the memory.
    return handle
