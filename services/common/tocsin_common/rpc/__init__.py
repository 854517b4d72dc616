"""gRPC plumbing, written once for every server and client."""
