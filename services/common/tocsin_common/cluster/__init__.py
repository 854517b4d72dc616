"""Kubernetes behind the interfaces for leases and for operations' workers."""
