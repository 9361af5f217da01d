system: dead-running
battle: delivery
name: Night Run
team: [marguerite-okafor, parcel, teodor-vance]
