"""The lessons, as a package so that an installed copy carries them."""
