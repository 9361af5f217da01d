system: secrets
name: The Mole
nerve: 4
