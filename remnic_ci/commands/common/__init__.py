"""The steps that the writing commands are made of. Each adds to an opened project's plan."""
