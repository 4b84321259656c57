"""A new record's text, in the layout of the log that it joins."""
