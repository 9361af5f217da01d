system: camp
size: 3