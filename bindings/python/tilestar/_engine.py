"""The process `tilestar engine`, and the lines of JSON that go to and from it. docs/api.md describes those.

A thread reads the engine's output and gives each line to its request. So any number of threads can
wait at once, and Ctrl-C, which Python raises in the main thread, never loses a line.
"""

import atexit
import contextlib
import itertools
import json
import os
import queue
import subprocess
import sys
import tempfile
import threading
import time
import weakref
from collections.abc import Iterator
from typing import Any

from ._binary import find_binary

Object = dict[str, Any]

_MOST_LINE_BYTES = 64 << 20
# A cancelled search gets this many seconds to end, in which it may save a checkpoint.
_ENDING_SECONDS = 30
# Windows does not interrupt a wait for Ctrl-C, so a wait is made of short ones.
_WAIT_SECONDS = 0.2
# Waking for each result of a batch would take longer than reading it, so they gather for this long.
_GATHERING_SECONDS = 0.005
_BLOCK_BYTES = 1 << 16
_BAD_INPUT_STATUS = 2


class EngineError(RuntimeError):
    """The engine has failed or ended. The next call starts another if it must."""


class Stopped(RuntimeError):
    """A limit ended work that has no partial result to give, such as a scramble of some length."""


def _plain(value: object) -> object:
    """Return what JSON can hold for a value that it cannot."""
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    if hasattr(value, "tolist"):
        return value.tolist()
    raise ValueError(f"the engine takes text, numbers and lists, not {type(value).__name__}")


to_json = json.JSONEncoder(separators=(",", ":"), allow_nan=False, default=_plain).encode


class Engine:
    """One process, which ends when it is closed or when Python does."""

    def __init__(self, flags: list[str]) -> None:
        self._ids = itertools.count(1)
        self._inboxes: dict[int, queue.SimpleQueue[Object | None]] = {}
        # The garbage collector may cancel a request in a thread that already holds this.
        self._writing = threading.RLock()
        self._is_closed = False
        self._has_ended = False
        self._is_inherited = False
        self._last_words = ""
        with starting:
            self._errors = tempfile.TemporaryFile(buffering=0)  # noqa: SIM115 (the reading thread closes it)
            try:
                self._process = _start([find_binary(), "engine", *flags], self._errors.fileno())
            except OSError as error:
                self._errors.close()
                raise EngineError(f"the engine could not be started: {error}") from error
            assert self._process.stdin
            assert self._process.stdout
            self._input = self._process.stdin
            self._output = self._process.stdout
            _engines.add(self)
        self._reader = threading.Thread(target=self._read, name="tilestar", daemon=True)
        self._reader.start()

    @property
    def is_usable(self) -> bool:
        return not (self._is_closed or self._has_ended or self._is_inherited) and self._process.poll() is None

    @contextlib.contextmanager
    def request(self, method: str, params: Object) -> Iterator["Request"]:
        """Send a request, and cancel it if the block is left before its reply."""
        request = Request(self, next(self._ids))
        self._inboxes[request.id] = request.inbox
        try:
            if self._has_ended:
                raise self.end_error()
            request.send(method, to_json(params))
            yield request
        except KeyboardInterrupt:
            # The caller may start the search again at once, and needs its memory and its checkpoint to be free.
            request.cancel()
            request.await_end()
            raise
        finally:
            request.cancel()
            del self._inboxes[request.id]

    def write(self, line: str) -> None:
        # The first newline ends any line that Ctrl-C has cut short.
        rest = memoryview(f"\n{line}\n".encode())
        if len(rest) > _MOST_LINE_BYTES:
            raise ValueError(f"a request is longer than the limit of {_MOST_LINE_BYTES >> 20} MiB")
        # If the engine has ended, the reading thread tells each request.
        with self._writing, contextlib.suppress(OSError):
            while rest and not self._input.closed:
                rest = rest[self._input.write(rest) :]

    def _read(self) -> None:
        items_in_a_row = 0
        try:
            for lines in self._blocks_of_lines():
                # One call for many lines takes about half the time.
                for message in json.loads(b"[" + lines.replace(b"\n", b",") + b"]"):
                    items_in_a_row = items_in_a_row + 1 if "item" in message else 0
                    inbox = self._inboxes.get(message["id"])
                    if inbox is not None:
                        inbox.put(message)
                is_trickle = items_in_a_row > 1 and len(lines) < _BLOCK_BYTES // 4
                if is_trickle:
                    time.sleep(_GATHERING_SECONDS)
        finally:
            self._close_input()
            self._output.close()
            self._process.wait()
            with self._errors:
                self._errors.seek(0)
                self._last_words = self._errors.read().decode(errors="replace").strip()
            self._has_ended = True
            for inbox in self._inboxes.copy().values():
                inbox.put(None)

    def _blocks_of_lines(self) -> Iterator[bytes]:
        # The pipe has no buffer of Python's, whose lock a forked child would find held.
        unfinished = bytearray()
        while block := self._output.read(_BLOCK_BYTES):
            lines, newline, rest = block.rpartition(b"\n")
            if newline:
                yield bytes(unfinished + lines)
                unfinished.clear()
            unfinished += rest

    def end_error(self) -> Exception:
        """Return the error for a request that will get no reply."""
        status = self._process.returncode
        if self._is_inherited:
            return EngineError("this work was begun before a fork, and belongs to the parent process")
        if self._is_closed:
            return EngineError("the solver was closed")
        if status == _BAD_INPUT_STATUS and self._last_words.startswith("tilestar:"):
            return ValueError(self._last_words.splitlines()[0].removeprefix("tilestar: "))
        how = f"was killed by signal {-status}" if status < 0 else f"ended with status {status}"
        return EngineError(f"the engine {how}\n{self._last_words[:2000]}".strip())

    def _close_input(self) -> None:
        with self._writing:
            self._input.close()

    def stop(self) -> None:
        """Cancel every request and tell the engine to end, without waiting for it."""
        self._is_closed = True
        for request_id in self._inboxes.copy():
            self.write(f'{{"id":{request_id},"method":"cancel"}}')
        self._close_input()

    def close(self) -> None:
        if self._is_inherited:
            return
        try:
            self.stop()
            self._reader.join(_ENDING_SECONDS)
        finally:
            self._process.kill()
            self._process.wait()

    def disown(self) -> None:
        """Let go of the parent's engine in a forked child. It ends with its input, which the child must not hold."""
        self._is_inherited = True
        self._has_ended = True
        self._writing = threading.RLock()
        for file in (self._input, self._output, self._errors):
            file.close()
        self._process.returncode = 0  # It is not this process's to wait for.


class Request:
    """The lines of one request."""

    def __init__(self, engine: Engine, request_id: int) -> None:
        self.id = request_id
        self.inbox: queue.SimpleQueue[Object | None] = queue.SimpleQueue()
        self._engine = engine
        self._has_ended = False

    def send(self, method: str, params_json: str) -> None:
        self._engine.write(f'{{"id":{self.id},"method":"{method}","params":{params_json}}}')

    def receive(self) -> Object:
        """Return the next event or the reply, or an empty object if there is none for a moment."""
        try:
            message = self.inbox.get(timeout=_WAIT_SECONDS)
        except queue.Empty:
            if not self._engine._has_ended:
                return {}
            message = None
        if message is None or self._engine._is_closed or self._engine._is_inherited:
            self._has_ended = True
            raise self._engine.end_error()
        self._has_ended = "result" in message or "error" in message
        if "error" in message:
            kind = {"bad_input": ValueError, "stopped": Stopped}.get(message["kind"], EngineError)
            raise kind(message["error"])
        return message

    def cancel(self) -> None:
        if not self._has_ended:
            self.send("cancel", "{}")

    def await_end(self) -> None:
        # Ctrl-C may have cut the request short, or dropped its reply. Then there is nothing to wait for.
        most_waits = round(2 / _WAIT_SECONDS)
        waits = 0
        with contextlib.suppress(ValueError, Stopped, EngineError):
            while not self._has_ended and waits < most_waits:
                if not self.receive():
                    waits += 1


def _start(command: list[str], errors: int) -> "subprocess.Popen[bytes]":
    # A terminal sends Ctrl-C to a whole group of processes, so the engine gets a group of its own.
    windows_flags = 0
    if sys.platform == "win32":
        windows_flags = subprocess.CREATE_NEW_PROCESS_GROUP | subprocess.CREATE_NO_WINDOW
    return subprocess.Popen(
        command,
        bufsize=0,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=errors,
        start_new_session=True,
        creationflags=windows_flags,
    )


_engines: "weakref.WeakSet[Engine]" = weakref.WeakSet()
# This is held while an engine starts. A fork waits for it, so that the child knows of every pipe that it has.
starting = threading.RLock()


@atexit.register
def _close_all() -> None:
    with starting:
        engines = list(_engines)
    for engine in engines:
        engine.close()


def _disown_all() -> None:
    for engine in _engines:
        engine.disown()
    _engines.clear()
    starting.release()


if sys.platform != "win32":
    os.register_at_fork(before=starting.acquire, after_in_parent=starting.release, after_in_child=_disown_all)
