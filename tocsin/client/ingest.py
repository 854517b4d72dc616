from tocsin.client.connection import Connection


class IngestMethods(Connection):
    pass
