"""The pipeline that stores documents, and the sources that feed it."""
