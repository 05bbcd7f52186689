"""The pictures and the playground."""
