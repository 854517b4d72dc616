from tocsin.client.connection import Connection


class SignalMethods(Connection):
    pass
