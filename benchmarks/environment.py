"""Keeping the benchmarks apart from the user's installation, and from what earlier measurements left in a cache."""

import os

from tocsin_common.settings import cache_folder

_OWN_CACHE = "benchmarks"


def set_environment() -> None:
    """Only the benchmarks of the back ends use the user's search server, and they make scratch indices there."""
    os.environ["BENCH_INDEX"] = os.environ.get("TOCSIN_INDEX", "")
    for variable in list(os.environ):
        if variable.startswith("TOCSIN_") and not variable.startswith(
            ("TOCSIN_CACHE", "TOCSIN_EMBEDDINGS", "TOCSIN_INDEX_")
        ):
            del os.environ[variable]
    _use_own_cache()
    os.environ.update(
        TOCSIN_LOG_LEVEL="warning",
        TOCSIN_CALLS_A_MINUTE="1000000",
        TOCSIN_INTERNAL_HOSTS="127.0.0.1",
        no_proxy=",".join(filter(None, (os.environ.get("no_proxy", os.environ.get("NO_PROXY")), "127.0.0.1"))),
        GRPC_VERBOSITY="NONE",
    )


def _use_own_cache() -> None:
    """A folder inside the user's cache folder, whose compiled code and embedding model it shares."""
    if (users := cache_folder()).name != _OWN_CACHE:
        os.environ["TOCSIN_CACHE"] = str(users / _OWN_CACHE)
        os.environ.setdefault("NUMBA_CACHE_DIR", str(users / "numba"))
        for tokenizer in users.glob("*/tokenizer.json"):
            os.environ.setdefault("TOCSIN_EMBEDDINGS", str(tokenizer.parent))


def forget_embeddings() -> None:
    """Otherwise only the first interface, in the first run ever, would pay for embedding its texts."""
    if cache_folder().name == _OWN_CACHE:
        for path in cache_folder().glob("*/vectors-*"):
            path.unlink(missing_ok=True)
