"""Which files are source, in which language, and of which module."""
