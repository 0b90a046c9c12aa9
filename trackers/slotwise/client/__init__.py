"""The gRPC clients and their messages. Nothing here imports torch or Ray."""
