system: handouts
name: Grey Keep
walls: 12
