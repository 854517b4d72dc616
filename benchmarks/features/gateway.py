"""What the gateway serves itself. The size is how many things are listed."""

import secrets
from contextlib import closing
from functools import cache

from benchmarks.driver import Job, feature, fields
from benchmarks.installations import Installation, Workshop
from tocsin.v1.models_pb2 import Model
from tocsin_common.models import ModelData
from tocsin_common.runtime import Runtime
from tocsin_common.settings import Settings


@cache
def _filled(shop: Workshop, size: int) -> Installation:
    """With so many empty models and finished operations, which are written straight to the records."""
    at = shop.installation()
    with closing(Runtime("bench", Settings(data=str(at.folder)))) as runtime:
        for number in range(size):
            runtime.models.save(Model(name=f"model-{number}", kind="filter"), ModelData())
            runtime.ledger.finish(runtime.ledger.create("relevance", "train", "bench"), Model())
    return at


@feature(200, "models")
def models(shop: Workshop, size: int) -> Job:
    return Job(
        ["models"],
        lambda client: client.models(),
        lambda wire: wire.pages("ListModels", "models"),
        at=_filled(shop, size),
    )


@feature(200, "operations")
def operations(shop: Workshop, size: int) -> Job:
    return Job(
        ["operations", "--limit", 0],
        lambda client: client.operations(),
        lambda wire: wire.pages("ListOperations", "operations"),
        fields("name", "done"),
        _filled(shop, size),
    )


@cache
def _with_keys(shop: Workshop, size: int) -> Installation:
    at = shop.installation(key=secrets.token_urlsafe())
    for number in range(size):
        at.client.create_key(f"key-{number}")
    return at


@feature(200, "keys")
def keys(shop: Workshop, size: int) -> Job:
    """The callers of the gateway show a key, so this also times the checking of one."""
    return Job(
        ["keys", "list"],
        lambda client: client.api_keys(),
        lambda wire: wire.pages("ListKeys", "keys"),
        at=_with_keys(shop, size),
    )
