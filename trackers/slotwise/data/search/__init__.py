"""Finds the products that match a dialogue state."""

from slotwise.data.search.catalog import Catalog, Match, SearchResult

__all__ = ["Catalog", "Match", "SearchResult"]
