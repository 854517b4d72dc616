"""What is really on the disk."""

import subprocess
import sys

_CAT = "import sys; [sys.stdout.buffer.write(open(path, 'rb').read()) for path in sys.argv[1:]]"


def database_bytes(folder):
    """The SQLite files of a folder, in lower case. Closing one in this process would drop its connections' locks."""
    return subprocess.check_output([sys.executable, "-c", _CAT, *folder.glob("*.sqlite*")]).lower()
