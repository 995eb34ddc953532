<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-cawpe-project">
    <comment>CAWPE Workbench project</comment>
    <sub-class-of type="application/zip"/>
    <icon name="cawpe-workbench"/>
    <glob pattern="*.cawpe"/>
  </mime-type>
</mime-info>
