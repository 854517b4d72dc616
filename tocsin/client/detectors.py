from tocsin.client.connection import Connection


class DetectorMethods(Connection):
    pass
