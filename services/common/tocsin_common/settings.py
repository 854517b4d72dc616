"""Typed settings from `TOCSIN_*` environment variables."""

import os
import typing
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Literal, TypeVar

import msgspec
import platformdirs

from tocsin_common.errors import FailedPrecondition, InvalidArgument

S = TypeVar("S", bound=msgspec.Struct)
Port = Annotated[int, msgspec.Meta(ge=0, le=65535)]
Positive = Annotated[int, msgspec.Meta(ge=1)]
Seconds = Annotated[float, msgspec.Meta(ge=0)]


class Settings(msgspec.Struct, frozen=True):
    """What every process reads. `docs/settings.md` describes each field."""

    data: str = ""
    cache: str = ""
    index: Annotated[str, msgspec.Meta(pattern=r"^(https?://.+)?$")] = ""
    model_store: str = ""
    log_level: Literal["debug", "info", "warning", "error"] = "info"
    listen: str = "127.0.0.1:0"
    health_listen: str = ""
    metrics_listen: Annotated[str, msgspec.Meta(pattern=r"^(.+:\d+)?$")] = ""
    addresses: tuple[Annotated[str, msgspec.Meta(pattern=r"^\w+=.+")], ...] = ()
    supervisor: str = ""
    token: str = ""
    max_calls: Positive = 64
    drain_seconds: Seconds = 0
    stop_seconds: Seconds = 20
    background: bool = True
    console_url: Annotated[str, msgspec.Meta(pattern=r"^(https?://\S+)?$")] = ""
    notice: str = ""
    kubernetes: bool = False
    service_account_folder: str = "/var/run/secrets/kubernetes.io/serviceaccount"
    job_memory: Annotated[str, msgspec.Meta(pattern=r"^[1-9]\d*Gi$")] = "4Gi"

    @property
    def data_folder(self) -> Path:
        return Path(self.data).expanduser().absolute() if self.data else platformdirs.user_data_path("tocsin", False)

    def address_of(self, service: str) -> str:
        """Where TOCSIN_ADDRESSES says that a service runs. Empty if it does not say."""
        return dict(entry.split("=", 1) for entry in self.addresses).get(service, "")

    def make_data_folder(self) -> Path:
        """The data folder, created closed to the machine's other users if it is new."""
        try:
            self.data_folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        except OSError as error:
            raise FailedPrecondition(
                f"Cannot use {self.data_folder} as the data folder: {error.strerror}. Set TOCSIN_DATA to another.",
                reason="DATA_FOLDER_UNUSABLE",
            ) from None
        return self.data_folder


def load_settings(kind: type[S], environment: Mapping[str, str] = os.environ) -> S:
    """Fill each field `some_name` of a struct from `TOCSIN_SOME_NAME`. A tuple is written with commas."""
    values = {}
    for field in msgspec.structs.fields(kind):
        variable = f"TOCSIN_{field.name.upper()}"
        if not (text := environment.get(variable, "").strip()):
            continue
        listed = typing.get_origin(field.type) is tuple
        try:
            value = [part.strip() for part in text.split(",")] if listed else text
            values[field.name] = msgspec.convert(value, field.type, strict=False)
        except msgspec.ValidationError as error:
            raise InvalidArgument(f"{variable} is not valid: {error}.", reason="BAD_SETTING") from None
    return kind(**values)


def cache_folder() -> Path:
    """Where downloads and derived files go. Everything in it can be made again."""
    chosen = load_settings(Settings).cache
    return Path(chosen).expanduser() if chosen else platformdirs.user_cache_path("tocsin", False)
