from tocsin.client.connection import Connection


class StorageMethods(Connection):
    pass
