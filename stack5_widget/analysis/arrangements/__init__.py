"""Which small arrangements of symbols go with winning: `s5.shapes`."""
