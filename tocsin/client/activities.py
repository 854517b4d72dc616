from tocsin.client.connection import Connection


class ActivityMethods(Connection):
    pass
