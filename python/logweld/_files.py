"""What the calls that read files share: their paths and their threads."""

import os
from collections.abc import Iterable
from typing import TypeAlias

from logweld import _native
from logweld._options import Path
from logweld._outcomes import OptionError

Paths: TypeAlias = Path | Iterable[Path]


def list_paths(paths: Paths) -> list[str]:
    return [os.fsdecode(path) for path in ([paths] if isinstance(paths, str | bytes | os.PathLike) else paths)]


def find_files(paths: Paths) -> _native.Files:
    return _native.Files([os.fsencode(path) for path in list_paths(paths)])


def count_threads(threads: int | None) -> int:
    if threads is not None and not 1 <= threads <= 256:
        raise OptionError(f"`threads`: {threads} is not from 1 to 256")
    return threads or 0
