"""`slotwise review`: turns a dialogue log into a labeled dataset."""
