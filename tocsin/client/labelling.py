from tocsin.client.connection import Connection


class LabellingMethods(Connection):
    pass
