"""Taking one record's text apart, in each markup."""
