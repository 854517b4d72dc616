"""From a file to a signal with its evidence, through real processes."""

import gzip
import json
import signal
import socket
import subprocess
import sys
from contextlib import contextmanager

import psutil
import pytest

from tests.support.commands import Command, write_jsonl
from tests.support.samples import CHOLERA, OFF_TOPIC
from tests.support.waiting import eventually
from tocsin import Client
from tocsin_common.errors import Unavailable
from tocsin_common.service import service_names

posix = pytest.mark.skipif(sys.platform == "win32", reason="sends POSIX signals")
# A shell's background job, as pytest may be, ignores Ctrl-C and hands that down.
INTERRUPTIBLE = [
    sys.executable,
    "-c",
    "import signal, tocsin.cli.main; signal.signal(signal.SIGINT, signal.default_int_handler); tocsin.cli.main.main()",
]


@contextmanager
def running(tocsin, command):
    process = subprocess.Popen(
        [*INTERRUPTIBLE, command, "--port", "0", "--grpc-port", "0", "--json"],
        env=tocsin.environment,
        stdout=subprocess.PIPE,
    )
    try:
        yield process, json.loads(process.stdout.readline())
    finally:
        process.terminate()
        process.communicate()


def gone(process_ids):
    def alive(process_id):
        try:
            return psutil.Process(process_id).status() != psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return False

    return not any(map(alive, process_ids))


def test_a_file_becomes_a_signal_with_evidence_and_bad_rows_are_named(tocsin, tmp_path):
    rows = [*CHOLERA, OFF_TOPIC, {"text": "Undated cholera in Peru."}, {"published": "2024-03-05"}]
    rows.append({"published": "2024-03-05", "text": "long " * 500_000})
    file = tmp_path / "news.jsonl.gz"
    file.write_bytes(gzip.compress(("".join(json.dumps(row) + "\n" for row in rows) + "{broken\n").encode()))

    done = tocsin("ingest", file, "--json")
    assert json.loads(done.stdout) == {"accepted": 3, "updated": 0, "duplicates": 0, "rejected": 4}
    for line, cause in ((4, "date"), (5, "text"), (6, "2,000,000"), (7, "JSON")):
        (said,) = [said for said in done.stderr.splitlines() if f"news.jsonl.gz, line {line}:" in said]
        assert cause in said

    (found,) = tocsin.json("signals", "cholera")
    assert (found["country"], found["stories"], found["cases"], found["deaths"]) == ("ZM", 2, 310, 9)
    assert "Zambia has now reported a total of 310 cholera cases" in tocsin("signals", "--id", found["id"]).stdout
    again = tocsin.json("ingest", file, "--strict", status=3)
    assert again == [{"accepted": 0, "updated": 0, "duplicates": 3, "rejected": 4}]


@posix
def test_up_serves_commands_restarts_a_dead_service_and_leaves_nothing_behind(tocsin, tmp_path):
    with running(tocsin, "up") as (process, up):
        assert sorted(up["processes"]) == service_names()
        assert "already running" in tocsin("up", "--port", 0, "--grpc-port", 0, status=1).stderr
        psutil.Process(up["processes"]["ner"]).kill()
        with Client(data=tocsin.data) as client:
            assert client.server == up["grpc"]
            eventually(lambda: gone([up["processes"]["ner"]]) and all(s.serving for s in client.health().services))
        tocsin("ingest", write_jsonl(tmp_path / "news.jsonl", CHOLERA))
        (status,) = tocsin.json("status")
        assert (status["documents"], status["signals"], status["warnings"]) == (2, 1, [])
        assert tocsin.json("reprocess") == [{"documents": 2, "updated": 0, "failed": 0}]
        children = [child.pid for child in psutil.Process(process.pid).children(recursive=True)]
        process.send_signal(signal.SIGINT)
        assert process.wait(60) == 0
        assert gone(children)


def test_the_demo_says_that_it_is_invented_and_its_services_die_with_it(tmp_path):
    tocsin = Command(tmp_path / "real", TOCSIN_INDEX="http://127.0.0.1:1", TMPDIR=str(tmp_path))
    with running(tocsin, "demo") as (process, demo):
        client = Command(tmp_path / "real", TOCSIN_SERVER=demo["grpc"])
        listed = client("signals")
        assert "Uganda" in listed.stdout and "invented" in listed.stderr
        assert not (tmp_path / "real").exists()
        process.kill()
        eventually(lambda: gone(demo["processes"].values()))


@posix
def test_ctrl_c_during_an_ingest_leaves_no_process(tocsin):
    process = subprocess.Popen(
        [*INTERRUPTIBLE, "ingest", "-"],
        env=tocsin.environment,
        stdin=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
    )
    # Python can lose an interrupt that comes during an import, so wait until rows are being read.
    process.stdin.write("".join(json.dumps(OFF_TOPIC | {"id": number}) + "\n" for number in range(6000)))
    process.stdin.flush()
    assert len(psutil.Process(process.pid).children()) == 4
    children = [child.pid for child in psutil.Process(process.pid).children()]
    process.send_signal(signal.SIGINT)
    assert process.wait(60) == 130
    assert "Traceback" not in process.communicate()[1]
    assert gone(children)


def test_a_port_in_use_names_the_option(tocsin):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "--grpc-port" in tocsin("up", "--port", 0, "--grpc-port", taken.getsockname()[1], status=1).stderr


def test_a_bad_setting_or_missing_file_is_one_clear_line(tmp_path):
    assert "TOCSIN_MAX_CALLS" in Command(tmp_path, TOCSIN_MAX_CALLS="many")("status", status=1).stderr
    assert "absent.csv" in Command(tmp_path)("ingest", tmp_path / "absent.csv", status=1).stderr


def test_a_gateway_that_is_not_there_is_named():
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{unused.getsockname()[1]}"
        with Client(address) as client, pytest.raises(Unavailable, match=address):
            client.roll_back_model("news")


def test_help_lists_every_command_without_loading_grpc():
    code = "import sys, tocsin.cli.main as m; m.root().main(['--help'], standalone_mode=False); print(*sys.modules)"
    printed = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert {"ingest", "signals", "up"} <= set(printed)
    assert not {"grpc", "numpy", "rich"} & set(printed)


def test_a_port_left_open_is_not_one_that_the_system_could_give_to_another_service(stack):
    assert all(int(address.rpartition(":")[2]) < 32_768 for address in (stack.console, stack.gateway))
