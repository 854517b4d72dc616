# Every service with Elasticsearch, on this machine. It needs three secrets of your own, in the environment or in .env:
# TOCSIN_TOKEN, TOCSIN_ADMIN_KEY (at least 24 characters) and TOCSIN_INDEX_PASSWORD.
name: tocsin

x-settings: &settings
  TOCSIN_TOKEN: ${TOCSIN_TOKEN:?choose a secret for the calls between services}
  TOCSIN_INDEX: http://elasticsearch:9200
  TOCSIN_INDEX_USER: elastic
  TOCSIN_INDEX_PASSWORD: &password ${TOCSIN_INDEX_PASSWORD:?choose a password for Elasticsearch}
  TOCSIN_MODEL_STORE: /models
  TOCSIN_LISTEN: 0.0.0.0:50051
  TOCSIN_ADDRESSES: gateway=127.0.0.1:50051,icd9=icd9:50051,ingest=ingest:50051,ner=ner:50051,relevance=relevance:50051,signals=signals:50051,topics=topics:50051
  TOCSIN_CONSOLE_URL: http://127.0.0.1:8642

x-service: &service
  environment: *settings
  read_only: true
  cap_drop: [ALL]
  restart: unless-stopped
  stop_grace_period: 40s
  tmpfs: [/tmp]
  volumes: [models:/models, /opt/tocsin/cache]
  depends_on: {elasticsearch: {condition: service_healthy}}

services:
  gateway:
    <<: *service
    build: {context: ., target: gateway}
    ports: ["127.0.0.1:8642:8642", "127.0.0.1:8643:8643"]
    environment:
      <<: *settings
      TOCSIN_HOST: 0.0.0.0
      TOCSIN_HTTP_PORT: 8642
      TOCSIN_GRPC_PORT: 8643
      TOCSIN_ADMIN_KEY: ${TOCSIN_ADMIN_KEY:?choose the first admin key}
  icd9: {<<: *service, build: {context: ., target: icd9}}
  ingest: {<<: *service, build: {context: ., target: ingest}}
  ner: {<<: *service, build: {context: ., target: ner}}
  relevance: {<<: *service, build: {context: ., target: relevance}}
  signals: {<<: *service, build: {context: ., target: signals}}
  topics: {<<: *service, build: {context: ., target: topics}}

  elasticsearch:
    image: elasticsearch:8.19.4
    restart: unless-stopped
    mem_limit: 2g
    environment:
      discovery.type: single-node
      xpack.security.enabled: "true"
      xpack.security.http.ssl.enabled: "false"
      ELASTIC_PASSWORD: *password
    healthcheck:
      test: curl -fs -u "elastic:$$ELASTIC_PASSWORD" 127.0.0.1:9200/_cluster/health
      interval: 5s
      retries: 60
    volumes: [index:/usr/share/elasticsearch/data]

volumes:
  index:
  models:
