"""These shapes draw a search, in SVG and on the page's canvas alike. Lengths are in cells."""

# For a paint: the corners of a line, as x and y by turns from the cell's middle, or a radius.
SHAPES = {
    "dead": [-0.14, 0, 0.14, 0],
    "frontier": [0.22],
    "frontier-back": [0, -0.26, 0.26, 0, 0, 0.26, -0.26, 0, 0, -0.26],
}
WIDTHS = {"shape": 0.07, "thread": 0.18, "path": 0.34}
RADII = {"end": 0.38, "head": 0.27, "ring": 0.47, "fault": 0.58}
SIZES = WIDTHS | RADII
