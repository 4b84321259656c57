"""One folder for each ecosystem, with all that we know of it."""
