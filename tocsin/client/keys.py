"""API keys."""

from typing import Literal

from tocsin.client.connection import Connection
from tocsin.v1 import keys_pb2 as pb
from tocsin.v1.keys_pb2_grpc import KeyServiceStub
from tocsin_common.paging import paged


class KeyMethods(Connection):
    def create_key(
        self, name: str, role: Literal["reader", "analyst", "admin"] = "reader", *, calls_a_minute: int = 0
    ) -> pb.ApiKey:
        """Make a key. Only this result holds its `secret`."""
        key = pb.ApiKey(name=name, role=f"ROLE_{role.upper()}", calls_a_minute=calls_a_minute)
        return KeyServiceStub(self.channel).CreateKey(pb.CreateKeyRequest(key=key))

    def api_keys(self) -> list[pb.ApiKey]:
        return list(paged(KeyServiceStub(self.channel).ListKeys, pb.ListKeysRequest(), "keys"))

    def revoke_key(self, name: str) -> pb.ApiKey:
        return KeyServiceStub(self.channel).RevokeKey(pb.RevokeKeyRequest(name=name))
