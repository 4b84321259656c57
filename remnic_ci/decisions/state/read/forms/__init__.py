"""Where an entry starts and ends: under a heading, in a table row or at a bullet."""
