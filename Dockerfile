# One target for each service: `make images`. BASE needs Python 3.11 to 3.13 with its venv module.
ARG BASE=python:3.12-slim-bookworm

FROM ${BASE} AS build
# spaCy's makers publish their English model outside PyPI.
ARG PARSER=https://github.com/explosion/spacy-models/releases/download/en_core_web_sm-3.8.0/en_core_web_sm-3.8.0-py3-none-any.whl
ENV UV_PROJECT_ENVIRONMENT=/opt/tocsin/venv UV_COMPILE_BYTECODE=1 UV_NO_CACHE=1 UV_PYTHON_DOWNLOADS=never UV_SYSTEM_CERTS=true
RUN python3 -m venv /opt/uv && /opt/uv/bin/pip install --no-cache-dir uv
WORKDIR /source
COPY pyproject.toml uv.lock README.md LICENSE NOTICE ./
COPY tocsin tocsin
COPY gateway gateway
COPY services services
RUN /opt/uv/bin/uv sync --frozen --no-dev --no-editable --all-extras \
    && /opt/uv/bin/uv pip install --python /opt/tocsin/venv --no-deps "${PARSER}" \
    && TOCSIN_CACHE=/opt/tocsin/cache /opt/tocsin/venv/bin/tocsin prepare \
    && chmod -R a+rX /opt/tocsin

# All targets share this layer, so a node downloads it once.
FROM ${BASE} AS runtime
COPY --from=build --chown=10001:10001 /opt/tocsin /opt/tocsin
RUN install -d -o 10001 -g 10001 /models
ENV PATH=/opt/tocsin/venv/bin:${PATH} TOCSIN_CACHE=/opt/tocsin/cache TOCSIN_DATA=/tmp/tocsin HOME=/tmp HF_HUB_OFFLINE=1
USER 10001:10001
ENTRYPOINT ["tocsin"]

FROM runtime AS gateway
CMD ["serve", "gateway"]

FROM runtime AS icd9
CMD ["serve", "icd9"]

FROM runtime AS ingest
CMD ["serve", "ingest"]

FROM runtime AS ner
CMD ["serve", "ner"]

FROM runtime AS relevance
CMD ["serve", "relevance"]

FROM runtime AS signals
CMD ["serve", "signals"]

FROM runtime AS topics
CMD ["serve", "topics"]
