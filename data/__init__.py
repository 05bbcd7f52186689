"""The bundled data sets. README.md gives their sources."""
