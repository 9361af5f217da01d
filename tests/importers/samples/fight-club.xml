<?xml version="1.0" encoding="UTF-8"?>
<compendium version="5">
  <item><name>Boathook</name></item>
  <monster>
    <name>Toll Warden</name>
    <size>M</size>
    <ac>16 (chain shirt, shield)</ac>
    <hp>16 (3d8+3)</hp>
    <speed>30 ft., swim 10 ft.</speed>
    <str>15</str><dex>12</dex><con>13</con><int>8</int><wis>13</wis><cha>9</cha>
    <save>Wisdom +3</save>
    <resist>cold; piercing from nonmagical attacks</resist>
    <cr>1/2</cr>
    <trait><name>Steady Feet</name><text>The warden cannot be knocked off a boat.</text></trait>
    <action><name>Multiattack</name><text>The warden makes two boathook attacks.</text></action>
    <action>
      <name>Boathook</name>
      <text>Melee or Ranged Weapon Attack: +4 to hit, reach 5 ft. or range 20/60 ft., one target.</text>
      <text>Hit: 5 (1d6 + 2) piercing damage.</text>
      <attack>Two hands|4|1d8+2</attack>
    </action>
  </monster>
</compendium>
