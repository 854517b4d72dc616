from tocsin.client.connection import Connection


class TopicMethods(Connection):
    pass
