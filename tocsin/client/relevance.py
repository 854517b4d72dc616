from tocsin.client.connection import Connection


class RelevanceMethods(Connection):
    pass
