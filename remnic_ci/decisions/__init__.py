"""What records and STATE.md entries share: statuses, links and supersession."""
