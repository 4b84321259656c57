"""What the languages' readers lean on."""
