import io

from tocsin.readers import ReadOptions, Stream, read_documents


def read(name, content, *, dates="optional", **options):
    """The documents in a file's content, their rows, and the messages for what was rejected."""
    stream = Stream(name, io.BytesIO(content.encode() if isinstance(content, str) else content))
    rejected = []
    pairs = list(read_documents(stream, ReadOptions(**options), dates=dates, on_reject=rejected.append))
    return [document for document, _ in pairs], [row for _, row in pairs], [str(rejection) for rejection in rejected]


def parts(name, content, **options):
    """The id, text and date of each document in a file that has no faults."""
    documents, _, rejected = read(name, content, **options)
    assert rejected == []
    return [(document.id, document.text, document.published) for document in documents]
