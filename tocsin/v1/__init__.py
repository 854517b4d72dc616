"""The contract as Python: messages and stubs generated from `protos/tocsin/v1` by `make stubs`."""
