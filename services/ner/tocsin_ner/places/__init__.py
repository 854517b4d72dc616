"""Finding the places that a text names, and deciding which of their namesakes it means."""

from tocsin_ner.places.locator import Locator
from tocsin_ner.places.model import Location, Place
from tocsin_ner.places.own import OwnPlace, read_geonames

__all__ = ["Location", "Locator", "OwnPlace", "Place", "read_geonames"]
