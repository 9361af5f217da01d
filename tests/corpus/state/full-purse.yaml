system: state
name: Full Purse
coins: 12
