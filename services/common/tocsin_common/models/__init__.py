"""Models as data: arrays and JSON, named, versioned and shared by all replicas."""

from tocsin_common.models.catalogue import Loaded, Models, reference
from tocsin_common.models.files import ModelData, write_shipped

__all__ = ["Loaded", "ModelData", "Models", "reference", "write_shipped"]
