system: war5e
unit: hero
name: Korga Ironjaw
ac: 15
hp: 75
damage: 26
open_fronts: 2
description: >-
  A made-up barbarian, who has to be reminded to keep a friend at her back.
