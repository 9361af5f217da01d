"""The reference interpreter. It is kept plain, because it defines the language."""
