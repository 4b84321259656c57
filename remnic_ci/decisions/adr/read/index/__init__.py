"""The list of a log's records that its team keeps by hand."""
