"""What the source files import: scanned as text, and resolved by each language's rules."""
