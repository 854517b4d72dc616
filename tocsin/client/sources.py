from tocsin.client.connection import Connection


class SourceMethods(Connection):
    pass
