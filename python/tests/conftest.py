import ctypes
import re
import signal
import subprocess
import sys

import pytest
from connect4 import _native

# A shell starts a background job with Ctrl-C ignored, and a test that sends one would never end.
signal.signal(signal.SIGINT, signal.default_int_handler)


def lazy_cells():
    """The bytes of each static variable of the bindings, by its name and place."""
    command = ["nm", "--demangle", "--print-size", _native.__file__]
    symbols = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    # Addresses in the file count from wherever it was loaded.
    entry = re.search(r"^(\w+) \w+ T PyInit__native$", symbols, re.MULTILINE)[1]
    loaded_entry = ctypes.cast(ctypes.CDLL(_native.__file__).PyInit__native, ctypes.c_void_p).value
    base = loaded_entry - int(entry, 16)
    variables = re.findall(
        r"^(\w+) (\w+) [bd] (<?(?:pyo3|numpy|_native)::.*)$", symbols, re.MULTILINE
    )
    return {
        (name, place): ctypes.string_at(base + int(place, 16), int(size, 16))
        for place, size, name in variables
        # A thread's own variables have no fixed place. Python itself writes to the definitions.
        if not re.search("__RUST_STD_INTERNAL|_PYO3_DEF", name)
    }


CELLS_AT_IMPORT = lazy_cells() if sys.platform == "linux" else None


@pytest.fixture(scope="session", autouse=True)
def no_set_up_is_left_to_run_after_the_import():
    """One that is left could hang the child of a fork: see `src/fork.rs`."""
    yield
    if CELLS_AT_IMPORT is not None:
        assert any(name.endswith("INTERNED") for name, _ in CELLS_AT_IMPORT)
        changed = dict(lazy_cells().items() - CELLS_AT_IMPORT.items())
        assert [name for name, _ in changed] == []
