"""`slotwise evaluate --report`: one HTML page that needs no other file."""
