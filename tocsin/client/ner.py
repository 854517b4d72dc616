from tocsin.client.connection import Connection


class NerMethods(Connection):
    pass
