"""What the card says of the repository as a whole, beyond its packages."""
