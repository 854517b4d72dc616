"""The one front door: gRPC, JSON over HTTP and the console."""
