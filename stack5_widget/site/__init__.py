"""The static page: `host` runs in the browser, and the rest builds the folder."""
