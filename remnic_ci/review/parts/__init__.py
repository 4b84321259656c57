"""One file for each part: it hands the part's checks what they need from a change."""
