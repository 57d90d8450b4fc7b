"""Reading packed data within bounds."""

import io
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import IO, Any

from bywhom.errors import InputError
from bywhom.read import limits
from bywhom.read.source import Source


class Allowance:
    """How many more bytes may be unpacked from one file on disk, at all depths together."""

    def __init__(self, packed_size: int) -> None:
        self._left = max(limits.UNPACKED_BYTES, limits.UNPACKED_RATIO * packed_size)

    def spend(self, size: int) -> None:
        if size > self._left:
            raise InputError(
                f"unpacks to more than the limit ({limits.UNPACKED_BYTES // limits.MEGABYTE} MB, "
                f"or {limits.UNPACKED_RATIO} times the packed size); unpack it yourself first"
            )
        self._left -= size


class Packed:
    """Data that can be unpacked many times, and is charged to the allowance once."""

    def __init__(self, unpack: Callable[[ExitStack], IO[bytes]], allowance: Allowance) -> None:
        self._unpack = unpack
        self._allowance = allowance
        self._paid = 0

    def open(self) -> IO[bytes]:
        stack = ExitStack()
        with damage_reported():
            return io.BufferedReader(_Unpacked(self._unpack(stack), stack, self.charge))

    def charge(self, position: int) -> None:
        if position > self._paid:
            self._allowance.spend(position - self._paid)
            self._paid = position


class _Unpacked(io.RawIOBase):
    def __init__(self, stream: Any, stack: ExitStack, charge: Callable[[int], None]) -> None:
        self._stream = stack.enter_context(stream)
        self._stack = stack
        self._charge = charge
        self._position = 0

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        with damage_reported():
            data = self._stream.read1(len(buffer))
        self._position += len(data)
        self._charge(self._position)
        buffer[: len(data)] = data
        return len(data)

    def close(self) -> None:
        self._stack.close()
        super().close()


@contextmanager
def damage_reported(what: str = "the packed data") -> Iterator[None]:
    """Around a library that parses a file: each has many errors of its own for a broken one."""
    try:
        yield
    except InputError:
        raise
    except Exception as error:
        detail = str(error)[:100] or type(error).__name__
        raise InputError(
            f"{what} is truncated or damaged ({detail}); download or copy the file again"
        ) from error


@contextmanager
def seekable(source: Source) -> Iterator[IO[bytes]]:
    """The source for random access, through a temporary file if it is packed."""
    import shutil
    import tempfile

    with source.open() as stream:
        if stream.seekable():
            yield stream
            return
        with tempfile.SpooledTemporaryFile(16 * limits.MEGABYTE) as copy:
            shutil.copyfileobj(stream, copy)
            copy.seek(0)
            yield copy
