"""The HTTP side of the gateway: the contract as JSON, and the console."""
