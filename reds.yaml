system: camp
size: 8