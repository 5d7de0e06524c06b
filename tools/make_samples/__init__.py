"""Builds the models in samples/. From tools/, run `/usr/bin/python3 -m make_samples`."""
