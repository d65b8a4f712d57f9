"""What the driver learns from the ends of each file, for the tasks that never see them."""

from bisect import bisect_right
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass
from itertools import accumulate
from typing import Any
from urllib.parse import urlsplit

from pyspark.sql import SparkSession

from logweld import _native
from logweld._options import Pairs
from logweld._outcomes import OptionError

FileKey = tuple[str, str]


def key_of(uri: str) -> FileKey:
    """Spark spells one file both as file:/a and as file:///a."""
    parts = urlsplit(uri)
    return parts.netloc, parts.path


@dataclass(frozen=True)
class FilePlan:
    options: Pairs
    # Where each line starts that is to be skipped. A split may be too short to hold all those at its end of the file.
    heading: list[int]
    footer: list[int]

    def skipped_in(self, start: int, length: int) -> tuple[int, int]:
        """How many of a split's first and last lines. As in Hadoop, it has a line at its end, and none at its start."""

        def count(offsets: list[int]) -> int:
            return bisect_right(offsets, start + length) - (bisect_right(offsets, start) if start else 0)

        return count(self.heading), count(self.footer)


class Planner:
    """Reads through Hadoop's file systems and codecs, as the tasks will."""

    def __init__(self, spark: SparkSession, options: Pairs) -> None:
        self._options = options
        self._skip, self._skip_footer = (int(dict(options).get(name, 0)) for name in ("skip", "skip_footer"))
        session: Any = spark
        self._settings = session._jsparkSession.sessionState().newHadoopConf()
        # Each step of a name is a call to the JVM.
        java, apache = session._jvm.java, session._jvm.org.apache
        self._uri, self._path = java.net.URI, apache.hadoop.fs.Path
        self._bounded, self._read_all = (
            apache.commons.io.input.BoundedInputStream,
            apache.commons.io.IOUtils.toByteArray,
        )
        self._codecs = apache.hadoop.io.compress.CompressionCodecFactory(self._settings)

    def plan(self, uri: str) -> FilePlan:
        path = self._path(self._uri(uri))
        files, codec = path.getFileSystem(self._settings), self._codecs.getCodec(path)
        try:
            with closing(codec.createInputStream(files.open(path)) if codec else files.open(path)) as stream:
                lines = self._first_lines(stream)
            options, skip = _native.resolve_file(self._options, b"".join(lines))
            if codec and self._skip_footer and uri.endswith(".bz2"):
                raise OptionError("`skip_footer`: the last lines of a bzip2 file cannot be told; unpack it")
        except OptionError as error:
            raise OptionError(f"{uri}: {error}") from None
        if codec:
            # Its first split has these lines, wherever they start.
            return FilePlan(options, [0] * skip, [0] * self._skip_footer)
        return FilePlan(options, _starts(lines[:skip], 0), self._footer(files, path) if self._skip_footer else [])

    def _first_lines(self, stream: Any) -> list[bytes]:
        wanted = self._skip + _native.first_lines_needed + self._skip_footer
        text = b""
        for size in _growing_sizes():
            text += self._read(stream, size - len(text))
            if len(lines := text.splitlines(keepends=True)) > wanted or len(text) < size:
                break
        return lines[:wanted]

    def _footer(self, files: Any, path: Any) -> list[int]:
        end = files.getFileStatus(path).getLen()
        with closing(files.open(path)) as stream:
            for size in _growing_sizes():
                stream.seek(start := max(0, end - size))
                if len(lines := self._read(stream, size).splitlines(keepends=True)) > self._skip_footer or start == 0:
                    break
        return _starts(lines, start)[-self._skip_footer :]

    def _read(self, stream: Any, size: int) -> bytes:
        return bytes(self._read_all(self._bounded(stream, size)))


def _growing_sizes() -> Iterator[int]:
    yield from (2**power for power in range(17, 27))
    raise OptionError("the lines at the start or the end are over 64 MiB; check that rows end in a line break")


def _starts(lines: list[bytes], first: int) -> list[int]:
    return list(accumulate(map(len, lines), initial=first))[:-1]
