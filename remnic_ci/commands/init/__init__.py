"""`init`: set a repository up, overwriting nothing."""
