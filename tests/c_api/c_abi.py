"""Arrow batches from liblogweld, through ctypes."""

import ctypes
from ctypes import POINTER, byref, c_char, c_char_p, c_int, c_size_t, c_uint64, c_void_p
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pyarrow as pa

COUNTERS = ["lines", "parsed", "blank", "skipped", "rejected", "repaired", "conflicts"]
# For each kind of batch, the class and the call.
KINDS = {
    "columns": ("log_parser", "to_columns"),
    "json": ("log_parser", "to_json_batches"),
    "fields": ("splitter", "to_batches"),
    "times": ("time_parser", "to_batches"),
    "cards": ("card_extractor", "to_batches"),
}

capsule_pointer = ctypes.PYFUNCTYPE(c_void_p, ctypes.py_object, c_char_p)(("PyCapsule_GetPointer", ctypes.pythonapi))


class Error(ctypes.Structure):
    _fields_ = [("status", c_int), ("reason", c_char_p), ("offset", c_size_t), ("detail", c_char * 256)]


class Text(ctypes.Structure):
    _fields_ = [("data", c_void_p), ("size", c_size_t)]


def pairs(options: dict[str, str]) -> ctypes.Array[c_char_p]:
    return (c_char_p * (2 * len(options) + 1))(*(text.encode() for pair in options.items() for text in pair))


class Library:
    def __init__(self, build: Path) -> None:
        self.loaded = ctypes.CDLL(str(build / "liblogweld.so"))

    def call(self, name: str, *arguments: Any) -> c_void_p:
        """Returns the handle, if the call gives one. A failure raises ValueError."""
        function = self.loaded[f"logweld_{name}"]
        function.restype = c_void_p
        error = Error()
        handle = c_void_p(function(*arguments, byref(error)))
        if error.status != 0:
            raise ValueError(f"{error.reason.decode()}: {error.detail.decode()}")
        return handle

    def free(self, name: str, handle: c_void_p) -> None:
        self.loaded[f"logweld_{name}_free"](handle)

    def rows(self, source: Any) -> c_void_p:
        if isinstance(source, bytes):
            return self.call("rows_of_lines", source, c_size_t(len(source)))
        if hasattr(source, "__arrow_c_array__"):
            schema, array = source.__arrow_c_array__()
            pointers = capsule_pointer(array, b"arrow_array"), capsule_pointer(schema, b"arrow_schema")
            return self.call("rows_of_array", *map(c_void_p, pointers))
        stream = source.__arrow_c_stream__()
        return self.call("rows_of_stream", c_void_p(capsule_pointer(stream, b"arrow_array_stream")))

    def batches(self, kind: str, source: Any, options: dict[str, str], **column_options: str) -> Batches:
        """`source` is a buffer of lines, or has an Arrow array or stream."""
        name, method = KINDS[kind]
        parser = self.call(f"{name}_new", pairs(options))
        try:
            more = [pairs(column_options)] if kind == "columns" else []
            return Batches(self, self.call(f"{name}_{method}", parser, self.rows(source), *more), source)
        finally:
            self.free(name, parser)


@dataclass
class Batches:
    library: Library
    handle: c_void_p
    source: Any

    def __del__(self) -> None:
        self.library.free("batches", self.handle)

    def reader(self) -> Any:
        stream = (c_void_p * 5)()
        self.library.call("batches_export", self.handle, stream)
        return pa.RecordBatchReader._import_from_c(ctypes.addressof(stream))

    def counters(self) -> dict[str, int]:
        counts = (c_uint64 * len(COUNTERS))()
        self.library.call("batches_counters", self.handle, counts)
        return dict(zip(COUNTERS, counts, strict=True))

    def unmatched(self) -> list[str]:
        names, count = POINTER(Text)(), c_size_t()
        self.library.call("batches_unmatched", self.handle, byref(names), byref(count))
        return [ctypes.string_at(names[i].data, names[i].size).decode() for i in range(count.value)]
