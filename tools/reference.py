"""Generate `docs/reference` from the protos' comments. With --check, fail if it is not current."""

import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from generated import ROOT, compile_protos, synchronise
from google.protobuf.descriptor_pb2 import FieldDescriptorProto, FileDescriptorProto, FileDescriptorSet

from tocsin.v1 import options_pb2

PACKAGE = ".tocsin.v1."
# Field numbers in descriptor.proto, by which a comment's place is given.
MESSAGES, ENUMS, SERVICES, MEMBERS = 4, 5, 6, 2


class Page:
    """One proto file as Markdown. `homes` gives the page of every message and enum."""

    def __init__(self, file: FileDescriptorProto, homes: dict[str, str]) -> None:
        self._file, self._homes = file, homes
        self._comments = {tuple(place.path): place.leading_comments for place in file.source_code_info.location}

    def comment(self, *path: int) -> str:
        return " ".join(self._comments.get(path, "").split()).replace("|", r"\|").replace("<", "&lt;")

    def blocks(self) -> Iterator[str]:
        yield f"# {Path(self._file.name).name}\n\nGenerated from [the proto](../../protos/{self._file.name})."
        for kind, items, heads, row in (
            (SERVICES, self._file.service, "Method | Takes | Returns | Role", self._method),
            (MESSAGES, self._file.message_type, "Field | Type", self._field),
            (ENUMS, self._file.enum_type, "Value", lambda _, value: f"`{value.name}`"),
        ):
            for at, item in enumerate(items):
                yield f"## {item.name}\n\n{self.comment(kind, at)}"
                members = getattr(item, {SERVICES: "method", MESSAGES: "field", ENUMS: "value"}[kind])
                rows = [f"| {row(item, one)} | {self.comment(kind, at, MEMBERS, n)} |" for n, one in enumerate(members)]
                if rows:
                    yield "\n".join([f"| {heads} | Meaning |", "| --- " * (heads.count("|") + 2) + "|", *rows])

    def _method(self, _service: Any, method: Any) -> str:
        takes = "stream of " * method.client_streaming + self._type(method.input_type)
        returns = "stream of " * method.server_streaming + self._type(method.output_type)
        role = options_pb2.Role.Name(method.options.Extensions[options_pb2.role]).removeprefix("ROLE_").lower()
        return f"`{method.name}`{' ↻' * bool(method.options.idempotency_level)} | {takes} | {returns} | {role}"

    def _field(self, message: Any, field: Any) -> str:
        entries = [nested for nested in message.nested_type if field.type_name.endswith(f".{nested.name}")]
        if entries and entries[0].options.map_entry:
            return "`{}` | map of {} to {}".format(field.name, *map(self._field_type, entries[0].field))
        label = "list of " if field.label == field.LABEL_REPEATED else "optional " * field.proto3_optional
        return f"`{field.name}` | {label}{self._field_type(field)}"

    def _field_type(self, field: Any) -> str:
        return self._type(field.type_name) or FieldDescriptorProto.Type.Name(field.type).removeprefix("TYPE_").lower()

    def _type(self, full_name: str) -> str:
        name = full_name.removeprefix(PACKAGE)
        return f"[{name}]({self._homes[name]}#{name.lower()})" if name in self._homes else name.lstrip(".")


def generate() -> dict[str, bytes]:
    with tempfile.TemporaryDirectory() as scratch:
        compile_protos("--include_source_info", f"--descriptor_set_out={scratch}/set")
        described = FileDescriptorSet.FromString(Path(scratch, "set").read_bytes()).file
    files = {f"{Path(file.name).stem}.md": file for file in sorted(described, key=lambda file: file.name)}
    homes = {item.name: name for name, file in files.items() for item in (*file.message_type, *file.enum_type)}
    pages = {name: Page(file, homes) for name, file in files.items()}
    services = [
        f"| [{service.name}]({name}#{service.name.lower()}) | {service.options.Extensions[options_pb2.served_by]} "
        f"| {pages[name].comment(SERVICES, at).partition('. ')[0].rstrip('.')}. |"
        for name, file in files.items()
        for at, service in enumerate(file.service)
    ]
    shared = ", ".join(f"[{Path(name).stem}]({name})" for name, file in files.items() if not file.service)
    index = [
        "# API reference\n",
        "Generated from the protos by `make stubs`. [The guide](../developer-guide.md) gives the conventions.",
        "↻ marks a method that is safe to repeat.",
        "The gateway also serves `google.longrunning.Operations`, to analysts.\n",
        "| Service | Served by | For |\n| --- | --- | --- |",
        *services,
        f"\nShared messages: {shared}.",
    ]
    texts = {name: "\n\n".join(page.blocks()) for name, page in pages.items()} | {"README.md": "\n".join(index)}
    return {name: f"{text}\n".encode() for name, text in texts.items()}


if __name__ == "__main__":
    synchronise(ROOT / "docs" / "reference", "*.md", generate())
