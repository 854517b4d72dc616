from tocsin.client.connection import Connection


class TaggingMethods(Connection):
    pass
