"""The only code that reads or writes a user's folders."""
