"""Save a search's results as CSV, xlsx or GeoJSON."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from tocsin.cli import output, search_options
from tocsin.cli.options import refuse_to_overwrite
from tocsin.cli.session import connect

if TYPE_CHECKING:
    from tocsin.v1.search_pb2 import SearchFilter


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@click.argument("query", nargs=-1)
@search_options.filter_options
@click.option("--documents", is_flag=True, help="Search documents, not signals.")
@click.option("--sort", default="", metavar="COLUMN", help='Such as country or "deaths desc".')
@click.option("--force", is_flag=True, help="Overwrite FILE if it exists.")
def command(file: Path, search_filter: "SearchFilter", documents: bool, sort: str, force: bool) -> None:
    """Write every result to FILE, whose name ends in .csv, .xlsx or .geojson. The search is as for `signals`."""
    refuse_to_overwrite(file, force)
    client = connect(*search_options.services_for(search_filter))
    with output.progress("Writing the results"):
        client.download_results(file, search_filter, documents=documents, order_by=sort)
    output.show_one({"file": str(file), "bytes": file.stat().st_size})
