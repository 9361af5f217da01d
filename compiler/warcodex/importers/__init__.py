"""Creature files, rosters and pasted tables, to source files. Only this package knows a game.

It touches no disk: `Importer` takes a file's name and bytes, and gives the texts to write.
"""
