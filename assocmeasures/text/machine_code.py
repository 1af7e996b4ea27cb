"""Keeps compiled kernels in files, and runs them. To import numba for that would take 0.2 s."""

import ctypes
import os
from array import array
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any

import llvmlite
import numpy as np
from llvmlite import binding

from assocmeasures.base import messages
from assocmeasures.base.version import __version__
from assocmeasures.files.whole_file import whole_file

_NAME = "kernel"
_Entry = ctypes.CFUNCTYPE(ctypes.c_int64, ctypes.c_int64)
_SEAL_BYTES = 32

binding.initialize_native_target()
binding.initialize_native_asmprinter()
_PROCESSOR = binding.get_host_cpu_name(), binding.get_host_cpu_features().flatten()


class MachineCode:
    """A kernel for one `form` of arguments, of which `arguments` are an example."""

    def __init__(
        self,
        function: Callable[..., Any],
        helpers: Sequence[Callable[..., Any]],
        form: object,
        arguments: tuple[Any, ...],
    ) -> None:
        self._name, source = function.__name__, Path(function.__code__.co_filename)
        use = source, function.__code__.co_firstlineno, form, os.environ.get("NUMBA_BOUNDSCHECK")
        variant = sha256(repr((use, _PROCESSOR)).encode()).hexdigest()[:16]
        path = _folder(source) / f"{source.stem}.{self._name}-{variant}.nbc"
        if not (code := _read(path, source)):
            _announce()
            from assocmeasures.text.compiler import compiled

            code = _target().emit_object(compiled(function, helpers, arguments, _NAME))
            _write(path, source, code)
        self._engine = binding.create_mcjit_compiler(binding.parse_assembly(""), _target())
        self._engine.add_object_file(binding.ObjectFileRef.from_data(code))
        self._engine.finalize_object()
        self._entry = _Entry(self._engine.get_function_address(_NAME))

    def __call__(self, numbers: list[int]) -> int:
        """Other threads run meanwhile."""
        frame = array("q", [0, *numbers])
        if self._entry(frame.buffer_info()[0]):
            raise RuntimeError(f"The kernel {self._name} failed. NUMBA_DISABLE_JIT=1 shows why.")
        return frame[0]


def _target() -> binding.TargetMachine:
    target = binding.Target.from_triple(binding.get_process_triple())
    return target.create_target_machine(*_PROCESSOR, opt=3, jit=True)


def _folder(source: Path) -> Path:
    if chosen := os.environ.get("NUMBA_CACHE_DIR"):
        return Path(chosen)
    if os.access(source.parent, os.W_OK):
        return source.parent / "__pycache__"
    from platformdirs import user_cache_path

    return user_cache_path("assocmeasures")


def _seal(source: Path, code: bytes) -> bytes:
    """It no longer fits once the code is damaged, or its file or a version has changed."""
    versions = f"{__version__} {llvmlite.__version__} {np.__version__}".encode()
    compiler = Path(__file__).with_name("compiler.py")
    return sha256(versions + compiler.read_bytes() + source.read_bytes() + code).digest()


def _read(path: Path, source: Path) -> bytes | None:
    with suppress(OSError):
        saved = path.read_bytes()
        if saved[:_SEAL_BYTES] == _seal(source, code := saved[_SEAL_BYTES:]):
            return code
    return None


def _write(path: Path, source: Path, code: bytes) -> None:
    with suppress(OSError):  # That only costs the time to compile again.
        path.parent.mkdir(parents=True, exist_ok=True)
        with whole_file(path) as file:
            file.write(_seal(source, code) + code)


@cache
def _announce() -> None:
    messages.announce(
        "Compiling the counting kernels, which takes some seconds. Later runs reuse them."
    )
