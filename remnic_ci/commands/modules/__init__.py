"""`modules`: the map of a repository's modules and the imports between them."""
