"""Every feature, declared once for the driver to run through each interface and at each size."""
