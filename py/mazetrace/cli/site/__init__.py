"""This package builds the static site, for `build` and `serve`. Begin with `assembling.py`."""
