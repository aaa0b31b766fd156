<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-osu-beatmap">
    <comment>osu! beatmap</comment>
    <sub-class-of type="text/plain"/>
    <glob pattern="*.osu"/>
  </mime-type>
  <mime-type type="application/x-osu-beatmap-archive">
    <comment>osu! beatmap set</comment>
    <sub-class-of type="application/zip"/>
    <glob pattern="*.osz"/>
    <glob pattern="*.olz"/>
  </mime-type>
  <mime-type type="application/x-osu-skin-archive">
    <comment>osu! skin</comment>
    <sub-class-of type="application/zip"/>
    <glob pattern="*.osk"/>
  </mime-type>
  <mime-type type="application/x-osu-replay">
    <comment>osu! replay</comment>
    <glob pattern="*.osr"/>
  </mime-type>
  <mime-type type="application/x-tja">
    <comment>TJA chart</comment>
    <sub-class-of type="text/plain"/>
    <glob pattern="*.tja"/>
  </mime-type>
  <mime-type type="application/x-velodon-maze">
    <comment>Velodon maze level</comment>
    <sub-class-of type="text/plain"/>
    <glob pattern="*.maze"/>
  </mime-type>
  <mime-type type="application/x-velodon-maze-run">
    <comment>Velodon maze run</comment>
    <glob pattern="*.mazerun"/>
  </mime-type>
</mime-info>
