"""The one set of readers behind every command: files as people save them, read as rows or as documents.

    for document, row in read_documents("reports.csv", on_reject=print):
        ...

Reading is lazy, and a format's library is imported only when a file of that format turns up.
"""

from tocsin.readers.documents import read_documents, read_examples
from tocsin.readers.files import Input, Inputs, Stream, read_rows
from tocsin.readers.formats import FORMATS
from tocsin.readers.options import ReadOptions
from tocsin.readers.rows import Rejection, Row

__all__ = [
    "FORMATS",
    "Input",
    "Inputs",
    "ReadOptions",
    "Rejection",
    "Row",
    "Stream",
    "read_documents",
    "read_examples",
    "read_rows",
]
