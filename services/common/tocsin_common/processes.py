"""Child processes that never outlive their parent, on any system.

The parent holds the child's standard input open. When it closes, because the parent asked or died, the child stops.
"""

import os
import signal
import subprocess
import sys
import threading
from collections.abc import Callable, Mapping

_SUPERVISED = "--supervised"
# structlog loads rich if it can, for a renderer that no service uses. That would be a quarter of the time to start.
_START = (
    "import runpy, sys; sys.modules['rich'] = None; import structlog; del sys.modules['rich'], sys.argv[0]; "
    "runpy.run_module(sys.argv[0], run_name='__main__')"
)


def start_child(module: str, *arguments: str, environment: Mapping[str, str] = {}) -> "subprocess.Popen[str]":
    """Run a module in a new interpreter. Ctrl-C reaches only the parent, which stops its children in order."""
    return subprocess.Popen(
        # -P: a file in the user's folder must not stand in for a library.
        [sys.executable, "-P", "-c", _START, module, *arguments, _SUPERVISED],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
        env={**os.environ, **environment},
        start_new_session=True,
    )


def follow_parent(on_gone: Callable[[], object]) -> Callable[[str], bool]:
    """In a child, call `on_gone` when the parent lets go.

    Returns a function that sends the parent one line, and says whether there was a parent to hear it.
    """
    if _SUPERVISED not in sys.argv:
        return lambda line: False
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # The pipes move to private descriptors: libraries print to standard output, and on Windows a blocked read of
    # standard input stalls the loading of compiled modules.
    from_parent, to_parent = os.dup(0), os.dup(1)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)

    def wait() -> None:
        os.read(from_parent, 1)
        on_gone()

    def tell(line: str) -> bool:
        try:
            os.write(to_parent, f"{line}\n".encode())
        except OSError:
            return False
        return True

    threading.Thread(target=wait, name="parent", daemon=True).start()
    return tell
