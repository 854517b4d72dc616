"""The backup file: gzip around a first line and BackupPart messages, each after its length in four bytes."""

import gzip
import zlib
from collections.abc import Iterable, Iterator
from pathlib import Path

from google.protobuf.message import DecodeError

from tocsin.v1.backup_pb2 import BackupPart
from tocsin_common.errors import InvalidArgument, explain
from tocsin_common.files import atomic_write
from tocsin_common.rpc.contract import MAX_MESSAGE_BYTES

_FIRST_LINE = b"Tocsin backup\n"
_QUICK_COMPRESSION = 2


def write_backup(path: Path, parts: Iterable[BackupPart]) -> BackupPart:
    """Writes the whole file or nothing, for its owner's eyes only, and returns the last part."""
    part = BackupPart()
    try:
        with atomic_write(path) as file:
            Path(file.name).chmod(0o600)
            with gzip.GzipFile("", "wb", _QUICK_COMPRESSION, file) as packed:
                packed.write(_FIRST_LINE)
                for part in parts:
                    encoded = part.SerializeToString()
                    packed.write(len(encoded).to_bytes(4) + encoded)
    except OSError as error:
        unwritable = InvalidArgument(f"Cannot write {path}: {error.strerror}.", reason="UNWRITABLE_FILE")
        raise explain(error) or unwritable from None
    return part


def read_backup(path: Path) -> Iterator[BackupPart]:
    """The parts of a backup. At its end it raises unless the file was whole."""
    part, begun = BackupPart(), False
    try:
        with gzip.open(path) as packed:
            begun = packed.read(len(_FIRST_LINE)) == _FIRST_LINE
            while begun and (length := packed.read(4)):
                part = BackupPart.FromString(packed.read(min(int.from_bytes(length), MAX_MESSAGE_BYTES)))
                yield part
    except (gzip.BadGzipFile, EOFError, zlib.error, DecodeError):
        part = BackupPart()
    except OSError as error:
        raise InvalidArgument(f"Cannot read {path}: {error.strerror}.", reason="UNREADABLE_FILE") from None
    if not part.HasField("summary"):
        problem = (
            "is damaged or cut short"
            if begun
            else "was not made by `tocsin export`. For documents, use `tocsin ingest`"
        )
        raise InvalidArgument(f"{path} {problem}.", reason="BAD_BACKUP")
