"""Imports a shop's product export. `importer.py` lists the stages."""
