<?xml version="1.0" encoding="UTF-8"?>
<tileset name="tiles" tilewidth="16" tileheight="16" tilecount="8" columns="8">
 <image source="missing.png" width="128" height="16"/>
 <tile id="0"><objectgroup><object id="1" width="16" height="16"/></objectgroup></tile>
 <tile id="1"><objectgroup><object id="1" y="16"><polygon points="0,0 16,0 16,-16"/></object></objectgroup></tile>
 <tile id="2" type="platform"><objectgroup><object id="1"><polyline points="0,0 16,0"/></object></objectgroup></tile>
 <tile id="3">
  <properties><property name="conveyor_speed" type="float" value="1.5"/></properties>
 </tile>
 <tile id="4"><objectgroup><object id="1" x="4" y="4" width="8" height="8"><ellipse/></object></objectgroup></tile>
 <tile id="5">
  <properties><property name="blast_transmission" type="float" value="0.5"/></properties>
 </tile>
 <tile id="6">
  <properties><property name="one_way" type="bool" value="true"/></properties>
 </tile>
</tileset>
