system: dead-running
name: Parcel
intelligence: 10
strength: 8
charisma: 6
insight: 4
is_null: true
description: Eleven deliveries, no name on file, and a habit of memorising the exits.
made_up: true
