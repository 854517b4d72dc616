"""Download and build what a first use would, to work offline."""

import click

from tocsin.cli import output
from tocsin_common.settings import cache_folder

_PARTS = ("gazetteer", "codes", "embeddings")


@click.command()
@click.argument("parts", nargs=-1, type=click.Choice(_PARTS))
def command(parts: tuple[str, ...]) -> None:
    """Fill the cache folder with the gazetteer, the ICD-9 lexicon and, with the `all` extra, the embedding model."""
    import tempfile

    from tocsin.client import Client
    from tocsin_common import embeddings

    parts = parts or tuple(part for part in _PARTS if part != "embeddings" or embeddings.installed())
    with output.progress("Preparing"), tempfile.TemporaryDirectory() as folder, Client(data=folder) as client:
        if "embeddings" in parts:
            embeddings.embed(["Cholera"])
        if "gazetteer" in parts:
            client.annotate("Cholera in Lusaka")
        if "codes" in parts:
            list(client.code("Cholera"))
    output.show_one({"cache": str(cache_folder()), "prepared": list(parts)})
