"""How often Tocsin is right, beside the papers' methods and the peers. These run only when they are named."""
