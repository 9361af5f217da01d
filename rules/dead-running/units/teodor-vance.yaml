system: dead-running
name: Teodor Vance
intelligence: 4
strength: 10
charisma: 6
insight: 8
talent: devour
description: The Company's cleaner. Some of the memories that he tells as his own are not.
made_up: true
