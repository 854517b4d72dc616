"""Long-running operations: a staged request, a job in a process of its own, progress and cancelling."""

from tocsin_common.operations.job import Job
from tocsin_common.operations.ledger import Ledger
from tocsin_common.operations.runner import Operations

__all__ = ["Job", "Ledger", "Operations"]
