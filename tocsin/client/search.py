from tocsin.client.connection import Connection


class SearchMethods(Connection):
    pass
