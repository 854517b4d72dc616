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


def die(job):
    os._exit(9)


JOBS = {function.__name__: f"{__name__}:{function.__name__}" for function in (join, hang, refuse, fault, die)}
SERVICE = Service(lambda runtime: {}, JOBS, confidential=True)
