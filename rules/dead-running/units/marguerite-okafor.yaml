system: dead-running
name: Marguerite Okafor
intelligence: 6
strength: 4
charisma: 10
insight: 8
talent: trace
description: A former customs reader who shakes everybody's hand, and holds on a little too long.
made_up: true
