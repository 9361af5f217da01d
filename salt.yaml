system: camp
unit: caravan
guide: {name: Ada}