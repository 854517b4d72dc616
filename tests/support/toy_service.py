"""A service with nothing but jobs, one for each way that a job can end."""

import os
import time

from tocsin.v1.common_pb2 import Document
from tocsin_common.errors import InvalidArgument
from tocsin_common.service import Service


def join(job):
    return Document(text=" ".join(document.text for document in job.requests(Document)))


def hang(job):
    job.progress(0.5, "Hanging")
    time.sleep(600)


def refuse(job):
    raise InvalidArgument("One class only.", reason="ONE_CLASS")


def fault(job):
    raise KeyError(join(job).text)


def outrun(job):
    """Fails for lack of its input, while the thread that deleted it is slow to go on."""
    delete = job.runtime.store.delete

    def dawdle(folder):
        job.runtime.store.delete = delete
        delete(folder)
        time.sleep(0.5)

    job.runtime.store.delete = dawdle
    job.progress(0.5, "Reading")
    while True:
        join(job)
        time.sleep(0.01)


def die(job):
    os._exit(9)


JOBS = {function.__name__: f"{__name__}:{function.__name__}" for function in (join, hang, refuse, fault, outrun, die)}
SERVICE = Service(lambda runtime: {}, JOBS, confidential=True)
