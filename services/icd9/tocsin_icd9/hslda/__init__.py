"""Hierarchically supervised latent Dirichlet allocation (Perotte, Bartlett, Elhadad and Wood, NIPS 2011)."""
