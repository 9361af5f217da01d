system: battle-fronts
battle: field
name: Battle of Deepgate
commanders: [captain-brannock, mother-oswin, pell-the-quiet]
heroes: deepgate-wardens
enemy: red-tusk-host
