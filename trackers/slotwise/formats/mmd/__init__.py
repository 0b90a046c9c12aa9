"""The Multimodal Dialogs (MMD) corpus, whose states are derived by rule."""
