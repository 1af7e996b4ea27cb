"""Kernels as machine code. If these fail with a new numba, adapt text/compiler.py."""

import numpy as np
import pytest
from numba import TypingError

from assocmeasures.text.instructions import lowest_bit, prefetch
from assocmeasures.text.jit import kernel


@pytest.fixture(autouse=True)
def _compiled(monkeypatch, tmp_path):
    monkeypatch.setenv("ASSOC_COMPILE", "1")
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path / "cache"))


def test_kernels_get_our_instructions():
    @kernel
    def first_bit(values):
        prefetch(values, 0)
        return lowest_bit(values[0])

    assert first_bit(np.array([0b101000], np.uint64)) == 3


def test_one_kernel_takes_arrays_of_any_type_and_layout():
    @kernel
    def copy(tables, step):
        old, new = tables
        for i in range(old.shape[0]):
            for j in range(old.shape[1]):
                new[i, j] = old[i, j] + step
        return old.size

    table = np.arange(24).reshape(4, 6)
    fixed = np.frombuffer(table.tobytes(), table.dtype).reshape(4, 6)
    for old in (table, table.T, table[::-2, 1::2], table.astype(np.uint8), fixed, table[:0]):
        new = np.zeros(old.shape)
        assert copy((old, new), np.int32(-30)) == old.size
        assert new.tolist() == [[x - 30 for x in row] for row in old.tolist()]


def test_an_error_in_a_kernel_is_raised():
    divide = kernel(lambda x, y: x // y)
    assert divide(7, 2) == 3
    with pytest.raises(RuntimeError, match="failed"):
        divide(7, 0)


@pytest.mark.parametrize("function", [lambda x: x / 2, lambda x: np.zeros(x).size])
def test_what_machine_code_cannot_do_alone_is_refused(function):
    with pytest.raises((TypeError, RuntimeError, TypingError), match=r"int64|NRT"):
        kernel(function)(3)


def test_the_cache_spares_numba_until_it_is_damaged_or_the_kernel_is_edited(shell, write):
    def run(step):
        program = "import sys\nfrom assocmeasures.text.jit import kernel\n"
        write("k.py", f"{program}print(kernel(lambda x: x + {step})(2), 'numba' in sys.modules)")
        return shell("python -B k.py").stdout.strip()

    assert [run(1), run(1), run(2), run(2)] == ["3 True", "3 False", "4 True", "4 False"]
    shell("truncate -s -1 cache/*.nbc")
    assert [run(2), run(2)] == ["4 True", "4 False"]


def test_a_cache_that_cannot_be_written_and_a_compiler_that_is_switched_off(shell, write):
    write("k.py", "from assocmeasures.text.jit import kernel\nprint(kernel(lambda x: x + 1)(2))")
    assert shell("ulimit -f 0 && python -B k.py").stdout == "3\n"
    assert shell("NUMBA_CACHE_DIR=k.py python -B k.py").stdout == "3\n"
    assert shell("NUMBA_DISABLE_JIT=1 python -B k.py").stdout == "3\n"
