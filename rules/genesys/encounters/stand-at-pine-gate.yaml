system: genesys
battle: battle
name: Stand at Pine Gate
force: pine-gate-wardens
enemy: host-of-the-ash-banner
phases: 3
