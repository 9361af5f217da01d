"""Files as people write them: YAML with positions, JSON Schema, the campaign folder."""
