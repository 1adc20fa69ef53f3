"""Teaching on paper."""
