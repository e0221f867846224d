"""The language server. Nothing here imports the engine at its top, so `initialize` is answered before numpy loads."""
