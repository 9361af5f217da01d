"""The studio: a campaign in a browser. One WSGI application, served here or run in the page."""
