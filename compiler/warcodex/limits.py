"""How much warcodex accepts. Each limit is far above real use; docs/errors.md lists them."""

FILE_BYTES = 1_000_000
PICTURE_BYTES = 50_000_000
# As they are decoded, which for a large JPEG is at a fraction of its size.
PICTURE_PIXELS = 50_000_000
# A zip that the studio opens, once it is unpacked.
ZIP_FILES, ZIP_BYTES = 10_000, 300_000_000
FILE_NESTING = 30
FORMULA_LENGTH = 2_000
# With the formulas of all that it calls.
FORMULA_NESTING = 100
NAME_LENGTH = 200

# Sums of a formula's worth of such numbers are still exact in JavaScript.
NUMBER = 10**12
TEXT_LENGTH = 20_000
LIST_LENGTH = 10_000
DIE_SIDES = 10_000
DECK_CARDS = 500
CARD_COPIES = 50
# The extra rolls of one exploding die.
EXPLOSIONS = 20

# For `import`.
IMPORT_BYTES = 50_000_000
# Of its cells and styles, unpacked.
WORKBOOK_BYTES = 10_000_000
# Of what is read line by line, which is slower than JSON.
IMPORT_TEXT_LENGTH = 5_000_000
IMPORT_LINES = 100_000
SHEET_ROWS = 20_000
SHEET_COLUMNS = 200
IMPORTED_ARMIES = 5_000

# For one action, with all that it calls.
DICE = 10_000
TURNS = 200_000

# For a campaign's own templates: in one build, and more for each sheet or deck of cards.
TEMPLATE_SECONDS, TEMPLATE_SECONDS_EACH = 3, 0.1
# In characters, of all the values that they work out.
TEMPLATE_TEXT, TEMPLATE_TEXT_EACH = 4_000_000, 1_000_000
# The most that one filter or operator might make of what it is given.
TEMPLATE_OPERATION = 10_000_000
