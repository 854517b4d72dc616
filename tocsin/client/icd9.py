from tocsin.client.connection import Connection


class Icd9Methods(Connection):
    pass
