<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="tiles" tilewidth="16" tileheight="16" tilecount="22" columns="22">
 <image source="../images/tiles.png" width="352" height="16"/>
 <tile id="5">
  <animation>
   <frame tileid="5" duration="160"/>
   <frame tileid="6" duration="160"/>
   <frame tileid="7" duration="160"/>
   <frame tileid="8" duration="160"/>
  </animation>
 </tile>
 <tile id="16">
  <objectgroup><object id="1" x="0" y="0"><polygon points="0,16 16,0 16,16 0,16"/></object></objectgroup>
 </tile>
 <tile id="17">
  <objectgroup><object id="1" x="0" y="0"><polygon points="0,16 16,8 16,16 0,16"/></object></objectgroup>
 </tile>
 <tile id="18">
  <objectgroup><object id="1" x="0" y="0"><polygon points="0,8 16,0 16,16 0,16"/></object></objectgroup>
 </tile>
</tileset>
