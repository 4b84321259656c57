"""Architecture decision records, in the formats that teams really use."""
