"""The enriched dialog state tracker of Dai, Ou, Ren and Yu (2018)."""
