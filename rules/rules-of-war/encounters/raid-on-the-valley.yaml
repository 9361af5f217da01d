system: rules-of-war
battle: war
name: Raid on the Valley
a: fog-coast-raiders
b: valley-farmers
