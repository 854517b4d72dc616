"""`make bench`: runs the chosen benchmarks, each module's in a process of its own, and prints the tables."""

import multiprocessing
import os
import sys
import time
from concurrent.futures import ProcessPoolExecutor

import click

from benchmarks.catalogue import QUALITY, Benchmark, declared, modules, run_module
from benchmarks.figures import Findings, summary


@click.command()
@click.argument("names", nargs=-1)
@click.option("--long", is_flag=True, help="Add the long benchmarks, and take slow features through all interfaces.")
@click.option("--scale", type=click.FloatRange(0, 10, min_open=True), default=1.0, help="Multiply the inputs' sizes.")
@click.option("--list", "only_list", is_flag=True, help="List the benchmarks, by module.")
def main(names: tuple[str, ...], long: bool, scale: float, only_list: bool) -> None:
    """Run the NAMES: of benchmarks, of modules such as parts.ner, or features, parts or quality.

    The default is features and parts. The status is 1 if a target is missed, answers differ or a benchmark fails.
    """
    os.environ["BENCH_SCALE"] = str(scale)
    # An installed Tocsin has bytecode. Without it, every process would take twice as long to start.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    found, started, unknown, chosen = Findings(), time.perf_counter(), set(names), {}
    for module in modules():
        own = {module, module.partition(".")[0]}
        try:
            offered = declared(module)
        except Exception as error:
            found.faults.append(f"{module} cannot be loaded: {error!r}")
            continue
        unknown -= own | offered.keys()
        whole = bool(own & set(names)) if names else QUALITY not in own
        left_out = {name for name, one in offered.items() if isinstance(one, Benchmark) and one.long}
        chosen[module] = [name for name in offered if name in names or (whole and (long or name not in left_out))]
        if only_list:
            print(f"{module}: {', '.join(name + ' (long)' * (name in left_out) for name in offered)}")
    if unknown and not found.faults:
        raise click.UsageError(f"There is no benchmark {', '.join(sorted(unknown))}. See --list.")
    for module, own_names in chosen.items():
        if own_names and not only_list:
            found.add(_in_own_process(module, own_names, long))
    if not only_list:
        print(f"\n{os.cpu_count()} cores, scale {scale:g}, {(time.perf_counter() - started) / 60:.1f} minutes\n")
    print(summary(found))
    sys.exit(bool(found.faults))


def _in_own_process(module: str, names: list[str], long: bool) -> Findings:
    try:
        with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as process:
            return process.submit(run_module, module, names, long).result()
    except Exception as error:
        return Findings(faults=[f"{module} failed: {error!r}"])


if __name__ == "__main__":
    main()
