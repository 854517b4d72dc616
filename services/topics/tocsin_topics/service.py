"""The topics service: event clusters, topic models, taggers and tagged corpora."""

from tocsin_common.service import Service

SERVICE = Service(lambda runtime: {})
