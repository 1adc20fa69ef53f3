"""A room's transport: a WebSocket server with the players' page, and a client for other notebooks."""
