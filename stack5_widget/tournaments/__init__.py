"""Round robins and Swiss tournaments, for people, levels and bots."""
