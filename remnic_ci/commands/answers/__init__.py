"""Each operation's result as text, for the terminal and for coding agents."""
