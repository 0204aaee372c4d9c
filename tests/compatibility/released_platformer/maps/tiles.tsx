<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="tiles" tilewidth="16" tileheight="16" tilecount="15" columns="15">
 <image source="../images/tiles.png" width="240" height="16"/>
 <tile id="5">
  <animation>
   <frame tileid="5" duration="160"/>
   <frame tileid="6" duration="160"/>
   <frame tileid="7" duration="160"/>
   <frame tileid="8" duration="160"/>
  </animation>
 </tile>
</tileset>
