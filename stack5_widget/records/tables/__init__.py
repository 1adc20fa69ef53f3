"""Games as CSV or TSV."""
