"""Small stored things (labels, sources, operations, the model catalogue), shared by all services and replicas."""

from tocsin_common.records.interface import ABSENT, Record, Records
from tocsin_common.records.table import Table

__all__ = ["ABSENT", "Record", "Records", "Table"]
